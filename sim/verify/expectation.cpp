#include "sim/verify/expectation.hpp"

#include <algorithm>
#include <cmath>

namespace tickproof {
namespace {

void validate_count(const Expectation& expected) {
  require(!expected.where || expected.event, "where",
          "needs 'event'; a hit's keys go inside 'hit'");
  const Value given = write_params(expected);
  for (const char* key : {"when", "near", "within", "min", "max", "inside"}) {
    require(given.find(key) == nullptr, key,
            "does not apply to events or hits; use 'count' and 'during'");
  }
  if (expected.count.is_null()) return;
  const std::optional<Interval> count = Interval::of(expected.count);
  require(count && count->least >= 0 && count->least == std::floor(count->least) &&
              count->most == std::floor(count->most),
          "count", "must be a whole number from 0, or [least, most]");
}

void validate_condition(const Expectation& expected) {
  require(expected.count.is_null(), "count", "applies only to 'event' or 'hit'");
  require(!expected.where, "where", "applies only to 'event'");
  const Value& when = expected.when;
  const bool spans = expected.is_invariant() || when == "ever";
  const bool is_time = when.is_number() && when.number() >= 0 && std::isfinite(when.number());
  require(spans || is_time || when.is_null() || when == "end", "when",
          R"(must be "end", "always", "ever", "never" or a time in seconds)");
  require(!expected.during || spans, "during", R"(needs when = "always", "ever" or "never")");
  const bool bounded = expected.min || expected.max;
  if (expected.actor) {
    require(expected.inside.has_value(), "actor", "needs 'inside'");
    require(!expected.near && !expected.within && !bounded, "inside",
            "cannot be joined by 'near', 'within', 'min' or 'max'");
    return;
  }
  require(!expected.inside, "inside", "needs 'actor', not 'value'");
  require(!expected.subject().empty() && !expected.column().empty(), "value",
          R"(must be a name and a column, such as "imp.health")");
  require(expected.near.has_value() != bounded, "value", "needs either 'near', or 'min' or 'max'");
  require(!expected.within || expected.near, "within", "needs 'near'");
  require(expected.min.value_or(-kInfinity) <= expected.max.value_or(kInfinity), "min",
          "must not be above 'max'");
}

}  // namespace

EventFilter::EventFilter() {
  texts = {{"subject"}, {"other"}, {"detail"}};
  numbers = {{"tick"}, {"value"}, {"x"}, {"y"}, {"z"}};
}

HitFilter::HitFilter() {
  texts = {{"attacker"}, {"victim"}, {"weapon"}, {"sector"}};
  numbers = {{"tick"}, {"damage"}, {"x"}, {"y"}, {"z"}};
}

void RowFilter::declare(Fields& fields) {
  for (Text& text : texts) fields.add(text.column, text.pattern, "", "Text, or a glob.");
  for (Number& number : numbers) {
    fields.add(number.column, number.wanted, "", "A number, or [least, most].");
  }
}

void RowFilter::validate() const {
  for (const Number& number : numbers) {
    require(number.wanted.is_null() || Interval::of(number.wanted), number.column,
            "must be a number, or [least, most]");
  }
}

void Region::declare(Fields& fields) {
  fields.add("min", min, "units", "The corner with the least x, y and z.")
      .is(Geometry::point)
      .required();
  fields.add("max", max, "units", "The opposite corner.").is(Geometry::point).required();
}

void Region::validate() const {
  require(min.size() == 2 || min.size() == 3, "min", "must be [x, y, z] or [x, y]");
  require(max.size() == min.size(), "max", "must have as many numbers as 'min'");
  require(std::ranges::equal(min, max, std::less_equal()), "min",
          "must not be above 'max' on any axis");
}

std::optional<Interval> Interval::of(const Value& value) {
  const bool is_pair = value.is<Value::List>() && value.as<Value::List>().size() == 2;
  const Value& least = is_pair ? value.as<Value::List>()[0] : value;
  const Value& most = is_pair ? value.as<Value::List>()[1] : value;
  if (!least.is_number() || !most.is_number() || !std::isfinite(least.number()) ||
      !std::isfinite(most.number()) || least.number() > most.number()) {
    return std::nullopt;
  }
  return Interval{.least = least.number(), .most = most.number()};
}

void Expectation::declare(Fields& fields) {
  fields.add("event", event, "", "Count events of this kind.");
  fields.add("where", where, "", "Only events whose columns match.");
  fields.add("hit", hit, "", "Count rows of the hit log whose columns match.");
  fields.add("count", count, "", "How many: a number, or [least, most]. Default: at least one.");
  fields.add("during", during, "s", "Only from the first time to the second, both included.")
      .at_least(0);
  fields.add("value", value, "", "Judge a column of an actor or body, such as \"imp.health\".");
  fields.add("actor", actor, "", "Judge where this actor or body is.");
  fields.add("inside", inside, "", "The box that its position must be in.");
  fields.add("when", when, "", R"("end" (the default), "always", "ever", "never", or a time.)");
  fields.add("near", near, "", "The value wanted. Yaws compare around the circle.");
  fields.add("within", within, "", "How far from `near` it may be. Default 1e-6.").at_least(0);
  fields.add("min", min, "", "The least value allowed.");
  fields.add("max", max, "", "The greatest.");
}

void Expectation::validate() const {
  const std::array kinds{event.has_value(), hit.has_value(), value.has_value(), actor.has_value()};
  require(std::ranges::count(kinds, true) == 1, "",
          "an expectation needs exactly one of 'event', 'hit', 'value' and 'actor'");
  require(!during || during->x() <= during->y(), "during", "must be [earlier, later]");
  if (counts_rows()) {
    validate_count(*this);
  } else {
    validate_condition(*this);
  }
}

std::string Expectation::subject() const {
  if (!value) return actor.value_or("");
  const std::size_t dot = value->rfind('.');
  return dot == std::string::npos ? "" : value->substr(0, dot);
}

std::string Expectation::column() const {
  return value ? value->substr(value->rfind('.') + 1) : "";
}

std::vector<std::string> Expectation::columns() const {
  if (!inside) return {column()};
  std::vector<std::string> axes{"x", "y", "z"};
  axes.resize(inside->min.size());
  return axes;
}

const RowFilter* Expectation::filter() const {
  if (hit) return &*hit;
  return where ? &*where : nullptr;
}

}  // namespace tickproof
