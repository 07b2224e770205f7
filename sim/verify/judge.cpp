#include "sim/verify/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickproof {

Judge::Judge(std::span<const Expectation> expectations, Outline outline)
    : expectations_(expectations), outline_(std::move(outline)) {
  for (const Expectation& expected : expectations_) {
    watches_.push_back(
        (expected.counts_rows() ? watch_count : watch_condition)(expected, outline_));
  }
}

void Judge::write(const Block& block) {
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    try {
      watches_[i]->see(block);
    } catch (const FieldError& error) {
      throw_at(expectations_[i].written, error);
    }
  }
}

std::vector<Failure> Judge::failures(std::span<const Complaint> complaints) const {
  std::vector<Failure> all;
  for (const Complaint& complaint : complaints) {
    const auto excuses = [&](const Expectation& expected) {
      return complaint.refusal &&
             expects(expected, *complaint.refusal, complaint.tick, outline_.clock);
    };
    if (std::ranges::any_of(expectations_, excuses)) continue;
    all.push_back({.place = complaint.place, .text = complaint.text});
    if (complaint.refusal) all.back().tick = complaint.tick;
  }
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    std::optional<Failure> failure = watches_[i]->failure();
    if (ticks_during(expectations_[i], outline_.clock).least >
        static_cast<double>(outline_.last_tick)) {
      failure = {
          .text = fmt::format("'during' starts after the run's end at {} s, so it checks nothing",
                              outline_.clock.seconds(outline_.last_tick))};
    }
    if (!failure) continue;
    failure->place = expectations_[i].written.place;
    failure->expectation = i;
    all.push_back(std::move(*failure));
  }
  return all;
}

}  // namespace tickproof
