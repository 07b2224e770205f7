#include "sim/base/codecs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "sim/base/text.hpp"

namespace tickproof::codecs {
namespace {

[[noreturn]] void refuse(const Value& from, const Field& field, std::string_view wanted) {
  constexpr std::size_t kShown = 60;  // bytes
  const std::string text = from.text();
  throw InputError(from.place, fmt::format("'{}' must be {}, not {}", field.name, wanted,
                                           text.size() > kShown ? from.type_name() : text));
}

void read_numbers(const Value& from, std::span<double> to, const Field& field) {
  if (!from.is<Value::List>() || from.as<Value::List>().size() != to.size()) {
    refuse(from, field, fmt::format("a list of {} numbers", to.size()));
  }
  for (std::size_t i = 0; i < to.size(); ++i) read(from.as<Value::List>()[i], to[i], field);
}

}  // namespace

void read(const Value& from, bool& to, const Field& field) {
  if (!from.is<bool>()) refuse(from, field, "true or false");
  to = from.as<bool>();
}

void read(const Value& from, double& to, const Field& field) {
  if (!from.is_number()) refuse(from, field, "a number");
  const double number = from.number();
  if (!std::isfinite(number)) refuse(from, field, "a finite number");
  if (number < field.least || (field.least_excluded && number == field.least)) {
    refuse(from, field,
           fmt::format("{} {}", field.least_excluded ? "above" : "at least", field.least));
  }
  if (number > field.most) refuse(from, field, fmt::format("at most {}", field.most));
  to = number + 0.0;
}

void read(const Value& from, std::int64_t& to, const Field& field) {
  double number = 0;
  read(from, number, field);
  if (from.is<std::int64_t>()) {
    to = from.as<std::int64_t>();
    return;
  }
  if (number != std::floor(number) || std::abs(number) > 0x1p53) {
    refuse(from, field, "a whole number");
  }
  to = static_cast<std::int64_t>(number);
}

void read(const Value& from, int& to, const Field& field) {
  std::int64_t wide = 0;
  read(from, wide, field);
  if (!std::in_range<int>(wide)) refuse(from, field, "a whole number below 2147483648 in size");
  to = static_cast<int>(wide);
}

std::size_t read_choice(const Value& from, const Field& field) {
  if (from.is<std::string>()) {
    const auto found = std::ranges::find(field.choices, lower_case(from.as<std::string>()));
    if (found != field.choices.end())
      return static_cast<std::size_t>(found - field.choices.begin());
  }
  refuse(from, field, fmt::format("\"{}\"", joined(field.choices, "\" or \"")));
}

void read(const Value& from, std::string& to, const Field& field) {
  if (!field.choices.empty()) {
    to = field.choices[read_choice(from, field)];
    return;
  }
  if (!from.is<std::string>()) refuse(from, field, "text in quotes");
  // Result files end a string at its first zero byte.
  if (from.as<std::string>().find('\0') != std::string::npos) {
    refuse(from, field, "text without a zero byte");
  }
  to = from.as<std::string>();
}

void read(const Value& from, FilePath& to, const Field& field) {
  read(from, to.written, field);
  to.place = from.place;
  std::string portable = to.written;
  std::ranges::replace(portable, '\\', '/');  // As typed on Windows.
  const bool written_in_a_file = from.place.file && from.place.line > 0;
  const std::filesystem::path writer = written_in_a_file ? *from.place.file : "";
  to.resolved = (writer.parent_path() / portable).string();
}

void read(const Value& from, Vec2& to, const Field& field) {
  read_numbers(from, {to.data(), 2}, field);
}

void read(const Value& from, Vec3& to, const Field& field) {
  to.z() = 0;
  read_numbers(from, {to.data(), field.is_planar ? 2U : 3U}, field);
}

void read(const Value& from, Value& to, const Field& /*field*/) { to = from; }

void read(const Value& from, Params& to, const Field& field) {
  if (!from.is<Value::Map>()) refuse(from, field, "a table");
  read_params(from, to);
}

const Value::List& read_list(const Value& from, const Field& field) {
  if (!from.is<Value::List>()) refuse(from, field, "a list");
  return from.as<Value::List>();
}

Value write(const FilePath& from, const Field& /*field*/) {
  return from.empty() ? Value() : Value(from.written).written_at(from.place);
}

Value write(const Vec2& from, const Field& /*field*/) { return Value::List{from.x(), from.y()}; }

Value write(const Vec3& from, const Field& field) {
  if (field.is_planar) return write(flat(from), field);
  return Value::List{from.x(), from.y(), from.z()};
}

}  // namespace tickproof::codecs
