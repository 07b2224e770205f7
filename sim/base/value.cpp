#include "sim/base/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out + '"';
}

std::string key_text(const std::string& key) {
  constexpr std::string_view kBare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return !key.empty() && key.find_first_not_of(kBare) == std::string::npos ? key : in_quotes(key);
}

bool is_list_of_maps(const Value& value) {
  if (!value.is<Value::List>() || value.as<Value::List>().empty()) return false;
  return std::ranges::all_of(value.as<Value::List>(), &Value::is<Value::Map>);
}

std::string assignment(const std::string& key, const Value& value) {
  return key_text(key) + " = " + value.text();
}

std::string section(std::string heading, const Value& map) {
  for (const auto& [key, value] : map.as<Value::Map>()) heading += assignment(key, value) + '\n';
  return heading;
}

}  // namespace

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;
Value::Value(bool flag) : data(flag) {}
Value::Value(std::int64_t integer) : data(integer) {}
Value::Value(double number) : data(number) {}
Value::Value(std::string text) : data(std::move(text)) {}
Value::Value(List list) : data(std::move(list)) {}
Value::Value(Map map) : data(std::move(map)) {}

double Value::number() const {
  return is<double>() ? as<double>() : static_cast<double>(as<std::int64_t>());
}

const Value* Value::find(std::string_view key) const {
  if (!is<Map>()) return nullptr;
  const auto found = std::ranges::find(as<Map>(), key, &Map::value_type::first);
  return found == as<Map>().end() ? nullptr : &found->second;
}

Value* Value::find(std::string_view key) {
  return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Value::set(std::string_view key, Value value) {
  if (is_null()) data = Map();
  if (Value* existing = find(key)) return *existing = std::move(value);
  return as<Map>().emplace_back(key, std::move(value)).second;
}

const Place& Value::place_of(std::string_view key) const {
  const Value* member = find(key);
  return member != nullptr && member->place.file ? member->place : place;
}

Value& Value::written_at(const Place& where) {
  place = where;
  if (is<List>()) {
    for (Value& item : as<List>()) item.written_at(where);
  } else if (is<Map>()) {
    for (auto& [key, member] : as<Map>()) member.written_at(where);
  }
  return *this;
}

std::string Value::text() const {
  if (is<bool>()) return as<bool>() ? "true" : "false";
  if (is<std::int64_t>()) return fmt::format("{}", as<std::int64_t>());
  if (is<double>()) return fmt::format("{}", as<double>() + 0.0);
  if (is<std::string>()) return in_quotes(as<std::string>());
  std::vector<std::string> parts;
  if (is<List>()) {
    for (const Value& item : as<List>()) parts.push_back(item.text());
    return "[" + joined(parts, ", ") + "]";
  }
  if (is_null()) return "none";
  for (const auto& [key, member] : as<Map>()) parts.push_back(assignment(key, member));
  return parts.empty() ? "{}" : "{ " + joined(parts, ", ") + " }";
}

std::string_view Value::type_name() const {
  constexpr std::array kNames{"nothing", "true or false", "a number", "a number",
                              "text",    "a list",        "a table"};
  return kNames.at(data.index());
}

bool Value::operator==(const Value& other) const {
  if (data.index() == other.data.index()) return data == other.data;
  return is_number() && other.is_number() && number() == other.number();
}

std::string toml_document(const Value& map) {
  std::string keys;
  std::string sections;
  for (const auto& [key, value] : map.as<Value::Map>()) {
    if (value.is<Value::Map>()) {
      sections += section("\n[" + key_text(key) + "]\n", value);
    } else if (is_list_of_maps(value)) {
      for (const Value& item : value.as<Value::List>()) {
        sections += section("\n[[" + key_text(key) + "]]\n", item);
      }
    } else {
      keys += assignment(key, value) + '\n';
    }
  }
  return keys + sections;
}

}  // namespace tickproof
