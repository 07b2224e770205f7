// Expectations on a value or a position of actors or bodies.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"
#include "sim/verify/watch.hpp"

namespace tickproof {
namespace {

constexpr double kDefaultWithin = 1e-6;

class ConditionWatch final : public Watch {
 public:
  ConditionWatch(const Expectation& expected, const Outline& outline)
      : expected_(expected),
        subject_(expected.subject()),
        ever_(expected.when == "ever"),
        never_(expected.when == "never"),
        ticks_(ticks_during(expected, outline.clock)),
        names_(expected.columns()) {
    if (!expected.is_invariant() && !ever_) {
      const Value& when = expected.when;
      const Tick tick = when.is_number() ? outline.clock.tick_at(when.number()) : outline.last_tick;
      ticks_.least = ticks_.most = static_cast<double>(tick);
    }
    for (std::size_t index = 0; index < outline.actors.size(); ++index) {
      if (!matches_glob(subject_, outline.actors[index])) continue;
      actors_.emplace_back(index, &subjects_[outline.actors[index]]);
      actors_.back().second->name = outline.actors[index];
    }
    if (expected.inside) {
      for (std::size_t axis = 0; axis < expected.inside->min.size(); ++axis) {
        bounds_.push_back({expected.inside->min[axis], expected.inside->max[axis]});
      }
    } else {
      const double within = expected.within.value_or(kDefaultWithin);
      bounds_ = {expected.near ? Interval{-within, within}
                               : Interval{expected.min.value_or(-kInfinity),
                                          expected.max.value_or(kInfinity)}};
      is_yaw_ = names_[0] == "yaw";
    }
  }

  void see(const Block& block) override {
    const Table* table = block.find(actors_.empty() ? "bodies" : "trajectory");
    require(table != nullptr, key(), "names nothing in this result");
    find_columns(*table);
    const Column& ticks = table->at("tick");
    for (std::size_t row = 0; row < ticks.size() && !broken_; ++row) {
      if (!ticks_.contains(ticks.number(row))) continue;
      const auto tick = static_cast<Tick>(ticks.number(row));
      for (const auto& [index, subject] : actors_) {
        sample(*subject, tick, row * columns_[0]->width + index);
      }
      if (!actors_.empty()) continue;
      const std::string& name = block.texts[table->at("name").as<Texts>()[row]];
      if (!matches_glob(subject_, name)) continue;
      Subject& subject = subjects_[name];
      subject.name = name;
      sample(subject, tick, row);
    }
  }

  [[nodiscard]] std::optional<Failure> failure() const override {
    if (broken_) return broken_;
    if (!sampled_) {
      const std::string moment =
          ticks_.least == ticks_.most ? fmt::format(" on tick {}", ticks_.least) : "";
      return Failure{.text = fmt::format("the result has nothing for '{}'{}", subject_, moment)};
    }
    for (const auto& [name, subject] : subjects_) {
      if (!ever_ || subject.nearest_miss == 0) continue;
      return Failure{
          .text = fmt::format("{} is never {}; it comes closest on tick {}, at {}", label(subject),
                              wanted(), subject.nearest_on, shown(subject.nearest)),
          .tick = subject.nearest_on};
    }
    return std::nullopt;
  }

 private:
  struct Subject {
    std::string name;
    double nearest_miss = kInfinity;
    Tick nearest_on = 0;
    Vec3 nearest = Vec3::Zero();
  };

  [[nodiscard]] const char* key() const { return expected_.inside ? "actor" : "value"; }

  void find_columns(const Table& table) {
    const auto is_usable = [&](const Column& column) {
      return !column.is_text() && column.is_matrix() == !actors_.empty();
    };
    columns_.clear();
    for (const std::string& name : names_) {
      const Column* column = columns_.emplace_back(table.find(name));
      if (column != nullptr && is_usable(*column)) continue;
      std::vector<std::string> known;
      for (const Column& other : table.columns) {
        if (is_usable(other)) known.push_back(other.name);
      }
      throw FieldError(key(), fmt::format("needs the column '{}', which /{} lacks{}", name,
                                          table.name, suggestion(name, known)));
    }
  }

  void sample(Subject& subject, Tick tick, std::size_t cell) {
    sampled_ = true;
    Vec3 values = Vec3::Zero();
    double miss = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const double value = values[static_cast<Eigen::Index>(i)] = columns_[i]->number(cell);
      double offset = value - expected_.near.value_or(0);
      if (is_yaw_ && expected_.near) offset = wrap_degrees(offset);
      miss += std::max({bounds_[i].least - offset, offset - bounds_[i].most, 0.0});
    }
    const bool is_finite = values.allFinite();
    if (ever_ && is_finite) {
      if (miss >= subject.nearest_miss) return;
      subject.nearest_miss = miss;
      subject.nearest_on = tick;
      subject.nearest = values;
    } else if (!broken_ && (!is_finite || never_ == (miss == 0))) {
      broken_ = {.text = fmt::format("{} is {} on tick {}, but must {}be {}", label(subject),
                                     shown(values), tick, never_ ? "never " : "", wanted()),
                 .tick = tick};
    }
  }

  [[nodiscard]] std::string label(const Subject& subject) const {
    return expected_.inside ? subject.name : subject.name + "." + names_[0];
  }

  [[nodiscard]] std::string shown(const Vec3& values) const {
    const std::string numbers =
        fmt::format("{:.10g}", fmt::join(std::span(values.data(), names_.size()), ", "));
    return expected_.inside ? "(" + numbers + ")" : numbers;
  }

  [[nodiscard]] std::string wanted() const {
    if (expected_.inside) return "inside " + write_params(*expected_.inside).text();
    const auto [least, most] = bounds_[0];
    if (expected_.near) return fmt::format("within {} of {}", most, *expected_.near);
    if (!expected_.max) return fmt::format("at least {}", least);
    return expected_.min ? fmt::format("from {} to {}", least, most)
                         : fmt::format("at most {}", most);
  }

  const Expectation& expected_;
  std::string subject_;
  bool ever_, never_;
  bool is_yaw_ = false;
  Interval ticks_;
  std::vector<std::string> names_;  // The columns judged, with the bounds of each.
  std::vector<Interval> bounds_;
  std::vector<const Column*> columns_;
  std::map<std::string, Subject> subjects_;
  std::vector<std::pair<std::size_t, Subject*>> actors_;  // None if the subjects are bodies.
  bool sampled_ = false;
  std::optional<Failure> broken_;
};

}  // namespace

std::unique_ptr<Watch> watch_condition(const Expectation& expected, const Outline& outline) {
  return std::make_unique<ConditionWatch>(expected, outline);
}

}  // namespace tickproof
