// Expectations that count rows of /events or /hits.
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/verify/watch.hpp"

namespace tickproof {
namespace {

/// `text` and `number` give a row's value by column name.
template <class Text, class Number>
bool passes(const RowFilter* filter, Text text, Number number) {
  if (filter == nullptr) return true;
  const auto text_fits = [&](const RowFilter::Text& one) {
    return !one.pattern || matches_glob(*one.pattern, text(one.column));
  };
  const auto number_fits = [&](const RowFilter::Number& one) {
    constexpr double kRounding = 1e-9;
    const std::optional<Interval> wanted = Interval::of(one.wanted);
    return !wanted || Interval{wanted->least - kRounding, wanted->most + kRounding}.contains(
                          number(one.column));
  };
  return std::ranges::all_of(filter->texts, text_fits) &&
         std::ranges::all_of(filter->numbers, number_fits);
}

Interval allowed_count(const Expectation& expected) {
  return Interval::of(expected.count).value_or(Interval{.least = 1});
}

class CountWatch final : public Watch {
 public:
  CountWatch(const Expectation& expected, const Clock& clock)
      : expected_(expected), during_(ticks_during(expected, clock)) {}

  void see(const Block& block) override {
    const Table* table = block.find(expected_.hit ? "hits" : "events");
    require(table != nullptr, expected_.hit ? "hit" : "event", "has no data in this result");
    for (std::size_t row = 0; row < table->rows(); ++row) {
      const auto text = [&](std::string_view column) -> const std::string& {
        return block.texts[table->at(column).as<Texts>()[row]];
      };
      const auto number = [&](std::string_view column) { return table->at(column).number(row); };
      if (expected_.event && text("kind") != *expected_.event) continue;
      const auto tick = static_cast<Tick>(number("tick"));
      const bool counts =
          during_.contains(number("tick")) && passes(expected_.filter(), text, number);
      if (counts && static_cast<double>(++count_) > allowed_count(expected_).most &&
          !too_many_on_) {
        too_many_on_ = tick;
      }
      std::vector<std::string>& examples = counts ? matching_ : others_;
      if (examples.size() == kExamples) continue;
      examples.push_back(expected_.hit
                             ? describe(tick, {text("attacker"), text("victim"), text("sector")})
                             : describe(tick, {text("subject"), text("other"), text("detail")}));
    }
  }

  [[nodiscard]] std::optional<Failure> failure() const override {
    const Interval allowed = allowed_count(expected_);
    if (allowed.contains(static_cast<double>(count_))) return std::nullopt;
    std::string text = fmt::format("expected {} {}", amount(allowed),
                                   expected_.event ? "'" + *expected_.event + "' event" : "hit");
    if (allowed.least != 1 || (allowed.most != 1 && allowed.most != kInfinity)) text += 's';
    if (const RowFilter* filter = expected_.filter())
      text += " with " + write_params(*filter).text();
    if (expected_.during) text += fmt::format(" on ticks {} to {}", during_.least, during_.most);
    text += fmt::format(", but found {}", count_);
    const std::vector<std::string>& examples = too_many_on_ ? matching_ : others_;
    if (!examples.empty()) {
      text += fmt::format(" ({}{})", too_many_on_ ? "" : "not matching: ", joined(examples, "; "));
    }
    return Failure{.text = text, .tick = too_many_on_};
  }

 private:
  static constexpr std::size_t kExamples = 3;

  static std::string describe(Tick tick, std::vector<std::string> words) {
    std::erase(words, "");
    return fmt::format("tick {}: {}", tick, joined(words, " "));
  }

  static std::string amount(const Interval& allowed) {
    if (allowed.most == kInfinity) return fmt::format("at least {}", allowed.least);
    if (allowed.least == allowed.most) return fmt::format("{}", allowed.least);
    return fmt::format("{} to {}", allowed.least, allowed.most);
  }

  const Expectation& expected_;
  Interval during_;
  std::size_t count_ = 0;
  std::optional<Tick> too_many_on_;
  std::vector<std::string> matching_, others_;
};

}  // namespace

std::unique_ptr<Watch> watch_count(const Expectation& expected, const Outline& outline) {
  return std::make_unique<CountWatch>(expected, outline.clock);
}

bool expects(const Expectation& expected, const Event& event, Tick tick, const Clock& clock) {
  const auto text = [&](std::string_view column) -> const std::string& {
    if (column == "subject") return event.subject;
    return column == "other" ? event.other : event.detail;
  };
  const auto number = [&](std::string_view column) {
    if (column == "tick") return static_cast<double>(tick);
    return column == "value" ? event.value : event.place[column[0] - 'x'];
  };
  return expected.event == event.kind && allowed_count(expected).most > 0 &&
         ticks_during(expected, clock).contains(static_cast<double>(tick)) &&
         passes(expected.filter(), text, number);
}

}  // namespace tickproof
