#include "sim/base/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace tickproof {

std::string column_key(std::string_view header) {
  std::string key = lower_case(trimmed(header));
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-' || c == '.'; }, '_');
  // Only units that are ours already are dropped.
  if (const std::size_t open = key.find_first_of("(["); open != std::string::npos) {
    const std::string_view unit = std::string_view(key).substr(open + 1, key.size() - open - 2);
    for (const char* ours : {"deg", "degrees", "°", "deg/s", "s", "sec", "seconds", "units"}) {
      if (unit == ours) return column_key(without_unit(key));
    }
  }
  if (key.size() == 5 && key.starts_with("size") && key[4] >= 'x')
    return std::string("size_") + key[4];
  return key;
}

std::string_view without_unit(std::string_view key) {
  key = key.substr(0, key.find_first_of("(["));
  return key.substr(0, key.find_last_not_of('_') + 1);
}

std::optional<std::size_t> Sheet::index_of(std::string_view column) const {
  const auto found = std::ranges::find(columns(), column);
  if (found == columns().end()) {
    const auto other = std::ranges::find(columns(), label(column), &without_unit);
    if (other == columns().end() || *other == label(column)) return std::nullopt;
    throw InputError(place(), fmt::format("the column '{}' states a unit, which is not converted; "
                                          "rename it to '{}', with 'scale' or 'radians' if needed",
                                          *other, label(column)));
  }
  if (std::ranges::count(columns(), column) > 1) {
    throw InputError(place(), fmt::format("more than one column is named '{}'", column));
  }
  return found - columns().begin();
}

bool Sheet::has(std::string_view column) const { return index_of(column).has_value(); }

std::vector<double> Sheet::numbers(std::string_view column, std::optional<double> otherwise) const {
  const std::optional<std::size_t> index = index_of(column);
  if (!index) {
    if (otherwise) return std::vector<double>(rows(), *otherwise);
    throw InputError(place(), fmt::format("there is no column '{}'; the columns are {}",
                                          label(column), joined(headers(), ", ")));
  }
  std::vector<double> values = read_numbers(*index);
  const auto is_sound = [](double value) { return std::abs(value) <= limits::kMagnitude; };
  if (std::ranges::all_of(values, is_sound)) return values;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (is_sound(values[row])) continue;
    if (!std::isnan(values[row])) {
      throw InputError(place(row), fmt::format("'{}' is {}, past the limit of {:g}", label(column),
                                               values[row], limits::kMagnitude));
    }
    if (!otherwise) {
      throw InputError(place(row), fmt::format("'{}' is empty or NaN", label(column)));
    }
    values[row] = *otherwise;
  }
  return values;
}

std::vector<std::string> Sheet::texts(std::string_view column) const {
  const std::optional<std::size_t> index = index_of(column);
  return index ? read_texts(*index) : std::vector<std::string>(rows());
}

}  // namespace tickproof
