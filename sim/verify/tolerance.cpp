#include "sim/verify/tolerance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/fields.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

struct ToleranceParams : Params {
  Tolerance tolerance;

  void declare(Fields& fields) override {
    fields.add("atol", tolerance.absolute, "", "The difference allowed.").at_least(0);
    fields.add("rtol", tolerance.relative, "", "And this share of the golden's value.").at_least(0);
  }
};

bool is_measured(const Column& column) { return std::holds_alternative<Reals>(column.values); }

}  // namespace

bool Tolerance::admits(double value, double reference) const {
  if (!std::isfinite(value) || !std::isfinite(reference)) return false;
  double apart = std::abs(value - reference);
  if (circular && apart > 180) apart = std::abs(std::remainder(apart, 360));
  return apart <= absolute + relative * std::abs(reference);
}

Tolerances::Tolerances(const Value& document, Tolerance everywhere) : everywhere_(everywhere) {
  if (const Value* table = document.find("tolerance")) read(*table);
}

void Tolerances::read(const Value& table) {
  if (!table.is<Value::Map>()) {
    throw InputError(table.place, "'tolerance' must be a table of columns, such as { x = 0.01 }");
  }
  for (const auto& [name, entry] : table.as<Value::Map>()) {
    const bool is_group =
        entry.is<Value::Map>() && entry.find("atol") == nullptr && entry.find("rtol") == nullptr;
    if (!is_group) {
      read_entry(name, entry);
      continue;
    }
    for (const auto& [column, inner] : entry.as<Value::Map>()) {
      read_entry(fmt::format("{}.{}", name, column), inner);
    }
  }
}

void Tolerances::read_entry(const std::string& name, const Value& entry) {
  ToleranceParams params;
  if (entry.is<Value::Map>()) {
    read_params(entry, params);
  } else {
    codecs::read(entry, params.tolerance.absolute, Field{.name = name}.at_least(0));
  }
  entries_.push_back({name, params.tolerance, entry.place});
}

void Tolerances::check_names(std::span<const Table> tables) const {
  std::vector<std::string> known;
  for (const Table& table : tables) {
    for (const Column& column : table.columns) {
      if (!is_measured(column)) continue;
      if (std::ranges::count(known, column.name) == 0) known.push_back(column.name);
      known.push_back(table.name + "." + column.name);
    }
  }
  for (const Entry& entry : entries_) {
    if (std::ranges::count(known, entry.name) > 0) continue;
    throw InputError(entry.place, fmt::format("'{}' is no column that can have a tolerance{}",
                                              entry.name, suggestion(entry.name, known)));
  }
}

Tolerance Tolerances::of(std::string_view table, const Column& column) const {
  if (!is_measured(column)) return {};
  auto entry = std::ranges::find(entries_, fmt::format("{}.{}", table, column.name), &Entry::name);
  if (entry == entries_.end()) entry = std::ranges::find(entries_, column.name, &Entry::name);
  const Tolerance own = entry == entries_.end() ? Tolerance() : entry->tolerance;
  return {.absolute = std::max(own.absolute, everywhere_.absolute),
          .relative = std::max(own.relative, everywhere_.relative),
          .circular = column.unit == "deg" || column.unit == "degrees" || column.name == "yaw"};
}

}  // namespace tickproof
