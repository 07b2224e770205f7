// The only file that includes toml++.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof {
namespace {

[[noreturn]] void refuse_nesting(const Place& place) {
  throw InputError(place,
                   fmt::format("this is nested past the limit of {} levels", limits::kNesting));
}

std::size_t end_of_string(std::string_view text, std::size_t start) {
  const std::string three(3, text[start]);
  const std::string closer = text.substr(start).starts_with(three) ? three : three.substr(2);
  std::size_t at = start + closer.size();
  while (at < text.size() && !text.substr(at).starts_with(closer)) {
    at += text[start] == '"' && text[at] == '\\' ? 2 : 1;
  }
  return closer.size() == 1 ? at
                            : std::min(text.find_first_not_of(text[start], at), text.size()) - 1;
}

/// toml++ has another limit for the nesting of values, and overflows the stack on a long dotted
/// key.
void check_nesting(std::string_view text, Place place) {
  int dots = 0;
  int brackets = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') at = end_of_string(text, at);
    if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (c == '\n' || c == ',' || c == '=') dots = 0;
    if (c == '.') ++dots;
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') --brackets;
    if (std::max(dots, brackets) > limits::kNesting) {
      place.line = 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
      refuse_nesting(place);
    }
  }
}

Place place_at(const Place& file, const toml::source_region& source) {
  return {.file = file.file,
          .line = static_cast<int>(source.begin.line),
          .column = static_cast<int>(source.begin.column)};
}

Value convert(const toml::node& node, const Place& place, int depth) {
  if (depth > limits::kNesting) refuse_nesting(place);
  Value value;
  if (const toml::table* table = node.as_table()) {
    Value::Map map;
    for (const auto& [key, member] : *table) {
      map.emplace_back(key.str(), convert(member, place_at(place, key.source()), depth + 1));
    }
    std::ranges::sort(map, {}, [](auto& one) {
      return std::pair(one.second.place.line, one.second.place.column);
    });
    value = std::move(map);
  } else if (const toml::array* array = node.as_array()) {
    Value::List list;
    for (const toml::node& item : *array) {
      list.push_back(convert(item, place_at(place, item.source()), depth + 1));
    }
    value = std::move(list);
  } else if (node.is_string()) {
    value = node.as_string()->get();
  } else if (node.is_integer()) {
    value = node.as_integer()->get();
  } else if (node.is_floating_point()) {
    value = node.as_floating_point()->get();
  } else if (node.is_boolean()) {
    value = node.as_boolean()->get();
  } else {
    throw InputError(place, "dates and times of day have no use here; times are seconds");
  }
  value.place = place;
  return value;
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& file) {
  const Place whole = Place::named(file);
  text = utf8_text(text, file);
  check_nesting(text, whole);
  try {
    return convert(toml::parse(text), whole, 0);
  } catch (const toml::parse_error& error) {
    throw InputError(place_at(whole, error.source()), error.description());
  }
}

Value parse_value(std::string_view text) {
  text = trimmed(text);
  if (!is_utf8(text)) throw InputError("a value is not UTF-8 text");
  try {
    return *parse_toml(fmt::format("value = {}", text), "").find("value");
  } catch (const InputError&) {
    const std::optional<double> number = parse_number(text);  // Such as ".5", which TOML refuses.
    return number ? Value(*number) : Value(text);
  }
}

}  // namespace tickproof
