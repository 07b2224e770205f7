#include "sim/base/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

[[noreturn]] void refuse_key(std::string_view key, const Place& place,
                             std::span<const std::string> known) {
  throw InputError(place, fmt::format("unknown key '{}'{}", key, suggestion(key, known)));
}

/// A list's item by its position from 0, by x, y or z, or by its `name`.
Value& list_item(Value::List& list, const std::string& key, const Place& place) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Value* name = list[i].find("name");
    const bool is_axis = list[i].is_number() && i < 3 && key == std::string(1, "xyz"[i]);
    if (is_axis || key == std::to_string(i) || (name != nullptr && *name == key)) return list[i];
  }
  throw InputError(
      place, fmt::format("no item '{}' in a list of {}; items count from 0", key, list.size()));
}

void set_inside(Value& whole, std::span<const std::string> keys, const Value& value) {
  if (!whole.place.file) whole.place = value.place;
  if (keys.empty()) {
    whole = value;
  } else if (whole.is<Value::List>()) {
    set_inside(list_item(whole.as<Value::List>(), keys[0], value.place), keys.subspan(1), value);
  } else if (whole.is<Value::Map>() || whole.is_null()) {
    Value* member = whole.find(keys[0]);
    set_inside(member != nullptr ? *member : whole.set(keys[0], {}), keys.subspan(1), value);
  } else {
    throw InputError(value.place, fmt::format("{} has no part '{}'", whole.type_name(), keys[0]));
  }
}

}  // namespace

Field& Field::at_least(double bound) {
  least = bound;
  return *this;
}

Field& Field::above(double bound) {
  least_excluded = true;
  return at_least(bound);
}

Field& Field::at_most(double bound) {
  most = bound;
  return *this;
}

Field& Field::required() {
  is_required = true;
  return *this;
}

Field& Field::is(Geometry kind) {
  geometry = kind;
  return between(std::max(least, -limits::kCoordinate), std::min(most, limits::kCoordinate));
}

Field& Field::planar(bool only_x_and_y) {
  is_planar = only_x_and_y;
  return *this;
}

Field& Field::one_of(std::initializer_list<std::string_view> names) {
  choices.assign(names.begin(), names.end());
  return *this;
}

Fields::Fields(Params& params) {
  constexpr std::size_t kUsualMost = 12;
  fields_.reserve(kUsualMost);
  params.declare(*this);
}

Field& Fields::bind(std::string_view name, void* member, const Codec& codec, std::string_view unit,
                    std::string_view doc) {
  return fields_.emplace_back(
      Field{.name = name, .unit = unit, .doc = doc, .member = member, .codec = &codec});
}

const Field* Fields::find(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found == fields_.end() ? nullptr : &*found;
}

std::vector<std::string> Fields::names() const {
  std::vector<std::string> names;
  names.reserve(fields_.size());
  for (const Field& field : fields_) names.emplace_back(field.name);
  return names;
}

void read_fields(const Value& table, Params& params, std::span<const std::string> other_keys) {
  if (!table.is<Value::Map>()) {
    throw InputError(table.place, fmt::format("expected a table, not {}", table.type_name()));
  }
  const Fields fields(params);
  for (const auto& [key, value] : table.as<Value::Map>()) {
    if (const Field* field = fields.find(key)) {
      field->read(value);
    } else if (std::ranges::find(other_keys, key) == other_keys.end()) {
      std::vector<std::string> known = fields.names();
      known.insert(known.end(), other_keys.begin(), other_keys.end());
      refuse_key(key, value.place, known);
    }
  }
  for (const Field& field : fields.all()) {
    if (field.is_required && table.find(field.name) == nullptr) {
      throw InputError(table.place, fmt::format("'{}' is missing. {}", field.name, field.doc));
    }
  }
}

void read_params(const Value& table, Params& params) {
  read_fields(table, params);
  validate_params(params, table);
}

void validate_params(const Params& params, const Value& table) {
  try {
    params.validate();
  } catch (const FieldError& error) {
    throw_at(table, error);
  }
}

void set_field(Params& params, std::string_view path, const Value& value) {
  const Fields fields(params);
  const std::size_t dot = path.find('.');
  const Field* field = fields.find(path.substr(0, dot));
  if (field == nullptr) refuse_key(path.substr(0, dot), value.place, fields.names());
  if (dot == std::string_view::npos) {
    field->read(value);
    return;
  }
  const Value before = field->value();
  Value whole = before;
  set_inside(whole, split(path.substr(dot + 1), '.'), value);
  try {
    field->read(whole);
  } catch (const InputError&) {
    if (!before.is_null()) field->read(before);  // The caller may try again.
    throw;
  }
}

Value write_params(const Params& params) {
  Value::Map table;
  // Declaring binds members without changing them.
  const Fields fields(const_cast<Params&>(params));
  for (const Field& field : fields.all()) {
    Value value = field.value();
    if (!value.is_null()) table.emplace_back(field.name, std::move(value));
  }
  return table;
}

void throw_at(const Value& table, const FieldError& error) {
  if (error.key.empty()) throw InputError(table.place, error.what());
  throw InputError(table.place_of(error.key), fmt::format("'{}' {}", error.key, error.what()));
}

}  // namespace tickproof
