#include "sim/base/table_format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/angles.hpp"
#include "sim/base/csv.hpp"
#include "sim/base/fields.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

constexpr double kEmpty = std::numeric_limits<double>::quiet_NaN();

std::span<const std::pair<std::string, Value>> renames(const TableFormat& format) {
  if (format.rename.is_null()) return {};
  return format.rename.as<Value::Map>();
}

/// For a part of a position, velocity or size: its axis.
std::optional<int> axis_of(std::string_view column) {
  for (const std::string_view vector : {"", "v", "size_"}) {
    if (column.size() != vector.size() + 1 || !column.starts_with(vector)) continue;
    if (column.back() >= 'x' && column.back() <= 'z') return column.back() - 'x';
  }
  return std::nullopt;
}

std::string with_axis(std::string_view column, std::ptrdiff_t axis) {
  return std::string(column.substr(0, column.size() - 1)) + "xyz"[axis];
}

}  // namespace

void TableFormat::declare(Fields& fields) {
  fields.add("engine", engine, "", "The engine whose axes and angles the table uses.")
      .one_of({"unity", "unreal", "godot"});
  fields.add("radians", radians, "", "Whether its angles are in radians.");
  fields.add("rename", rename, "", R"(Its names for columns, and ours: { PosX = "x" }.)");
  if (!has_places) return;
  fields.add("scale", scale, "", "Game units in one of its units.").above(0);
  fields.add("feet", feet, "", "Whether a position is the middle of the box's underside.");
  fields.add("allow_outside", allow_outside, "", "Accept rows that mostly lie outside the level.");
}

void TableFormat::validate() const {
  const auto is_name = [](const auto& pair) { return pair.second.template is<std::string>(); };
  require(
      rename.is_null() || (rename.is<Value::Map>() && std::ranges::all_of(renames(*this), is_name)),
      "rename", R"(must give our name for each of theirs, as in { PosX = "x" })");
}

std::string TableFormat::renamed(const std::string& name) const {
  for (const auto& [theirs, ours] : renames(*this)) {
    if (column_key(theirs) == column_key(name)) return ours.as<std::string>();
  }
  return name;
}

void TableFormat::check_renames(const std::vector<std::string>& names) const {
  for (const auto& [theirs, ours] : renames(*this)) {
    if (std::ranges::count(names, column_key(theirs), &column_key) > 0) continue;
    throw InputError(ours.place, fmt::format("there is no column '{}' to rename{}", theirs,
                                             suggestion(theirs, names)));
  }
}

std::vector<std::string> their_landmarks(std::vector<std::string> landmarks,
                                         const TableFormat& format) {
  for (const auto& [theirs, ours] : renames(format)) {
    if (std::ranges::count(landmarks, column_key(ours.as<std::string>())) == 0) continue;
    landmarks.push_back(column_key(theirs));
  }
  return landmarks;
}

ConvertedSheet::ConvertedSheet(const FilePath& path, Assets& assets,
                               const std::vector<std::string>& landmarks, const TableFormat& format)
    : ConvertedSheet(std::make_unique<CsvSheet>(path, assets, their_landmarks(landmarks, format)),
                     format) {}

ConvertedSheet::ConvertedSheet(std::unique_ptr<Sheet> theirs, const TableFormat& format)
    : theirs_(std::move(theirs)),
      axes_(Axes::of(format.engine, format.scale)),
      turns_angles_(format.engine.has_value()),
      radians_(format.radians) {
  for (const std::string& header : theirs_->columns()) {
    std::string& column = columns_.emplace_back(column_key(format.renamed(header)));
    if (const std::optional<int> axis = axis_of(column)) {
      column = with_axis(column, std::ranges::find(axes_.source, *axis) - axes_.source.begin());
    }
  }
}

std::string ConvertedSheet::label(std::string_view column) const {
  const auto found = std::ranges::find(columns_, column);
  if (found != columns_.end()) return headers()[static_cast<std::size_t>(found - columns_.begin())];
  const std::optional<int> axis = axis_of(column);
  return axis ? with_axis(column, axes_.source.at(static_cast<std::size_t>(*axis)))
              : std::string(column);
}

std::vector<double> ConvertedSheet::read_numbers(std::size_t column) const {
  const std::string& name = columns_[column];
  std::vector<double> values = theirs_->numbers(headers()[column], kEmpty);
  if (const std::optional<int> axis = axis_of(name)) {
    const double factor = name.starts_with("size") ? axes_.scale : axes_.scale * axes_.sign[*axis];
    for (double& value : values) value = value * factor + 0.0;
  } else if (name == "yaw" || name == "pitch" || name == "turn") {
    for (double& value : values) value = angle(name, value);
  }
  if (name == "z" && height_) {
    const std::vector<double> heights = numbers("size_z", height_);
    for (std::size_t row = 0; row < values.size(); ++row) values[row] += heights[row] / 2;
  }
  return values;
}

double ConvertedSheet::angle(std::string_view column, double theirs) const {
  double degrees = radians_ ? theirs / kPi * 180 : theirs;
  // A right angle in rounded radians can come to just over 90.
  if (radians_ && column == "pitch" && std::abs(std::abs(degrees) - 90) < 0.01) {
    degrees = std::clamp(degrees, -90.0, 90.0);
  }
  if (!turns_angles_) return degrees;
  if (column == "turn") return axes_.turn(degrees);
  return column == "yaw" ? axes_.yaw(degrees) : axes_.pitch(degrees);
}

std::vector<std::string> ConvertedSheet::read_texts(std::size_t column) const {
  return theirs_->texts(headers()[column]);
}

}  // namespace tickproof
