#include "sim/base/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace tickproof {

std::string column_key(std::string_view header) {
  std::string key = lower_case(trimmed(header));
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

std::optional<std::size_t> Sheet::index_of(std::string_view column) const {
  const auto found = std::ranges::find(columns(), column);
  if (found == columns().end()) return std::nullopt;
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
    throw InputError(place(), fmt::format("there is no column '{}'; the columns are {}", column,
                                          joined(columns(), ", ")));
  }
  std::vector<double> values = read_numbers(*index);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::abs(values[row]) <= limits::kMagnitude) continue;
    if (!std::isnan(values[row])) {
      throw InputError(place(row), fmt::format("'{}' is {}, past the limit of {:g}", column,
                                               values[row], limits::kMagnitude));
    }
    if (!otherwise) throw InputError(place(row), fmt::format("'{}' is empty or NaN", column));
    values[row] = *otherwise;
  }
  return values;
}

std::vector<std::string> Sheet::texts(std::string_view column) const {
  const std::optional<std::size_t> index = index_of(column);
  return index ? read_texts(*index) : std::vector<std::string>(rows());
}

}  // namespace tickproof
