#include "sim/analysis/sweep/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/base/csv.hpp"
#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"
#include "sim/scenario/paths.hpp"

namespace tickproof::sweep {
namespace {

constexpr const char* kRowDimension = "point";

template <class T>
bool all_are(const Value::List& values) {
  return std::ranges::all_of(values, &Value::is<T>);
}

void check_count(double points, const Place& place = {}) {
  if (points <= kMostPoints) return;
  throw InputError(place,
                   fmt::format("{:.0f} points are more than the limit of {}", points, kMostPoints));
}

/// The least power of ten that makes the numbers whole, so that 0.1 + 2 * 0.1 can come out as 0.3.
std::optional<double> decimal_scale(const std::array<double, 3>& numbers) {
  constexpr int kDigits = 15;
  double scale = 1;
  for (int digits = 0; digits <= kDigits; ++digits, scale *= 10) {
    const auto is_whole = [&](double one) { return std::round(one * scale) / scale == one; };
    if (std::ranges::all_of(numbers, is_whole)) return scale;
  }
  return std::nullopt;
}

decltype(Varied::values) steps(std::array<double, 3> range, bool as_integers, double combined_with,
                               const Place& place) {
  const std::optional<double> scale = decimal_scale(range);
  for (double& number : range) {
    if (std::abs(number) > 0x1p53) throw InputError(place, "a range's numbers must be below 2^53");
    if (scale) number = std::round(number * *scale);
  }
  const auto [start, stop, step] = range;
  const double count = step == 0 ? 0 : std::floor((stop - start) / step + 1e-9) + 1;
  if (count < 1) throw InputError(place, "this step never leads from the start to the stop");
  check_count(count * combined_with, place);
  const auto filled = [&, first = start, apart = step]<class T>(std::vector<T> values) {
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = static_cast<T>((first + static_cast<double>(i) * apart) / scale.value_or(1));
    return values;
  };
  const auto size = static_cast<std::size_t>(count);
  if (as_integers) return filled(Integers(size));
  return filled(Reals(size));
}

Value::List listed_values(std::string_view text, const Place& place) {
  const Value list = parse_value(fmt::format("[{}]", text));
  if (list.is<Value::List>()) return list.as<Value::List>();
  Value::List values;  // Some are bare words.
  for (const std::string& item : split(text, ',')) {
    if (trimmed(item).empty()) throw InputError(place, "a value is missing between commas");
    values.push_back(parse_value(item));
  }
  return values;
}

Varied read_column(const CsvSheet& sheet, std::size_t column) {
  const std::string path(sheet.header(column));
  const std::string& key = sheet.columns()[column];
  Value::List values;
  bool has_decimal_comma = false;
  for (std::string text : sheet.texts(key)) {
    if (text.empty()) throw InputError(sheet.place(values.size()), "'" + path + "' is empty");
    values.push_back(parse_value(text));
    std::ranges::replace(text, ',', '.');
    has_decimal_comma = has_decimal_comma || (!values.back().is_number() && parse_number(text));
  }
  if (has_decimal_comma) return {.path = path, .values = sheet.numbers(key)};
  return Varied::from_list(path, std::move(values));
}

bool needs_toml(const Varied& varied) {
  const auto* list = std::get_if<Value::List>(&varied.values);
  return list != nullptr && !all_are<bool>(*list) && !all_are<std::string>(*list);
}

Column::Values labels_of(const Varied& varied, TextPool& texts) {
  if (const auto* reals = std::get_if<Reals>(&varied.values)) return *reals;
  if (const auto* integers = std::get_if<Integers>(&varied.values)) return *integers;
  const bool as_toml = needs_toml(varied);
  Bytes flags;
  Texts ids;
  for (const Value& value : std::get<Value::List>(varied.values)) {
    if (!as_toml && value.is<bool>()) {
      flags.push_back(value.as<bool>() ? 1 : 0);
    } else {
      ids.push_back(texts.intern(as_toml ? value.text() : value.as<std::string>()));
    }
  }
  return ids.empty() ? Column::Values(flags) : Column::Values(ids);
}

}  // namespace

Varied Varied::from_list(std::string path, Value::List values) {
  if (all_are<std::int64_t>(values)) {
    Integers integers;
    for (const Value& value : values) integers.push_back(value.as<std::int64_t>());
    return {.path = std::move(path), .values = std::move(integers)};
  }
  if (!std::ranges::all_of(values, &Value::is_number))
    return {.path = std::move(path), .values = std::move(values)};
  Reals reals;
  for (const Value& value : values) reals.push_back(value.number());
  return {.path = std::move(path), .values = std::move(reals)};
}

Varied Varied::parse(std::string_view assignment, double combined_with) {
  const Place place = Place::named(fmt::format("--vary {}", assignment));
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    throw InputError(place, "write PATH=1,2,5 or PATH=START:STOP:STEP");
  const std::string path(trimmed(assignment.substr(0, equals)));
  const std::string_view text = assignment.substr(equals + 1);
  const std::vector<std::string> parts = split(text, ':');
  if (parts.size() == 1 || !parse_value(parts[0]).is_number())
    return from_list(path, listed_values(text, place));
  Value::List range;
  for (const std::string& part : parts) range.push_back(parse_value(part));
  const auto is_finite = [](const Value& one) {
    return one.is_number() && std::isfinite(one.number());
  };
  if (range.size() != 3 || !std::ranges::all_of(range, is_finite))
    throw InputError(place, "a range is three numbers, START:STOP:STEP");
  return {.path = path,
          .values = steps({range[0].number(), range[1].number(), range[2].number()},
                          all_are<std::int64_t>(range), combined_with, place)};
}

std::size_t Varied::size() const {
  return std::visit([](const auto& items) { return items.size(); }, values);
}

Value Varied::at(std::size_t index) const {
  return std::visit([=](const auto& items) { return Value(items[index]); }, values);
}

std::vector<Varied> read_points(const std::string& file) {
  Assets assets;
  const CsvSheet sheet(given_path(file), assets, {});
  std::vector<Varied> table;
  for (std::size_t column = 0; column < sheet.columns().size(); ++column) {
    // pandas writes its index as a column with no name.
    if (!sheet.columns()[column].empty()) table.push_back(read_column(sheet, column));
  }
  return table;
}

Plan::Plan(std::vector<Varied> table, std::vector<Varied> grid)
    : paths_(std::move(table)), table_columns_(paths_.size()) {
  std::ranges::move(grid, std::back_inserter(paths_));
  check();
  strides_.resize(paths_.size());
  for (std::size_t path = paths_.size(); path-- > 0;) {
    strides_[path] = size_;
    if (path == 0 || path >= table_columns_) size_ *= paths_[path].size();
  }
}

void Plan::check() const {
  if (paths_.empty()) throw InputError("a sweep needs at least one path to vary");
  if (dimensions().size() > kMostDimensions) {
    throw InputError(
        fmt::format("a grid has at most {} dimensions; use a table of points", kMostDimensions));
  }
  double points = 1;
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    const Varied& varied = paths_[i];
    if (varied.size() == 0) throw InputError("'" + varied.path + "' needs at least one value");
    if (std::ranges::count(paths_, varied.path, &Varied::path) > 1)
      throw InputError("'" + varied.path + "' is varied twice");
    if (i == 0 || i >= table_columns_) {
      points *= static_cast<double>(varied.size());
    } else if (varied.size() != paths_[0].size()) {
      throw InputError(fmt::format("in the table of points, '{}' has {} but '{}' has {}",
                                   varied.path, counted(varied.size(), "value"), paths_[0].path,
                                   paths_[0].size()));
    }
  }
  check_count(points);
}

Override Plan::change(std::size_t path, std::size_t point) const {
  return {paths_[path].path, paths_[path].at(position(path, point))};
}

std::vector<Override> Plan::changes(std::size_t point) const {
  std::vector<Override> all;
  all.reserve(paths_.size());
  for (std::size_t path = 0; path < paths_.size(); ++path) all.push_back(change(path, point));
  return all;
}

std::vector<std::string> Plan::dimensions() const {
  std::vector<std::string> names(table_columns_ > 0 ? 1 : 0, kRowDimension);
  for (const Varied& varied : std::span(paths_).subspan(table_columns_))
    names.push_back(varied.path);
  return names;
}

std::vector<Array> Plan::coordinates(const Scenario& scenario, TextPool& texts) const {
  std::vector<Array> arrays;
  if (table_columns_ > 0) {
    Integers rows(paths_[0].size());
    std::iota(rows.begin(), rows.end(), 0);
    arrays.push_back({.column = Column{.name = kRowDimension, .values = std::move(rows)},
                      .dimensions = {kRowDimension},
                      .is_coordinate = true});
  }
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    const std::string& path = paths_[i].path;
    arrays.push_back(
        {.column = Column{.name = path,
                          .unit = facts_about(scenario, path).value_or(PathFacts()).unit,
                          .values = labels_of(paths_[i], texts)},
         .dimensions = {i < table_columns_ ? kRowDimension : path},
         .is_coordinate = true});
  }
  return arrays;
}

Value Plan::encodings() const {
  Value::Map all;
  for (const Varied& varied : paths_)
    all.emplace_back(varied.path, needs_toml(varied) ? "toml" : "value");
  return all;
}

std::string Plan::digest() const {
  Digest digest;
  digest.add(static_cast<double>(table_columns_));
  for (const Varied& varied : paths_) {
    digest.add(varied.path).add(static_cast<double>(varied.size()));
    // As text, so that 1 and 1.0 are the same point.
    for (std::size_t i = 0; i < varied.size(); ++i) digest.add(varied.at(i).text());
  }
  return digest.hex();
}

}  // namespace tickproof::sweep
