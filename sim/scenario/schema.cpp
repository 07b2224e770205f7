#include "sim/scenario/schema.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof {
namespace {

using Map = Value::Map;
using List = Value::List;
using Outer = std::vector<const Codec*>;  // The tables being described, so that recursion ends.

Value table_schema(Params& params, const Outer& outer = {});

Value array_of(Value items) { return Map{{"type", "array"}, {"items", std::move(items)}}; }
Value text_schema(const char* doc) { return Map{{"type", "string"}, {"description", doc}}; }
Value& properties(Value& table) { return *table.find("properties"); }

Value number_schema(const char* type, const Field& field) {
  return Map{{"type", type},
             {field.least_excluded ? "exclusiveMinimum" : "minimum", field.least},
             {"maximum", field.most}};
}

/// A point may be given as the name of a node of the level.
Value or_node(Value numbers, const Field& field) {
  if (field.geometry == Geometry::point) numbers.set("type", List{"array", "string"});
  return numbers;
}

Value vector_schema(int size, const Field& field) {
  Value schema = or_node(array_of(number_schema("number", field)), field);
  schema.set("minItems", size);
  schema.set("maxItems", size);
  return schema;
}

List required_keys(Params& params) {
  List keys;
  const Fields fields(params);
  for (const Field& field : fields.all()) {
    if (field.is_required) keys.emplace_back(field.name);
  }
  return keys;
}

Value inner_table_schema(const Field& field, Outer outer) {
  if (std::ranges::count(outer, field.codec) > 0) return Map{{"type", "object"}};
  outer.push_back(field.codec);
  Cloned<Params> table = field.codec->make_table();
  Value schema = table_schema(*table, outer);
  // A list replaces its base's whole, whereas a table may inherit keys.
  if (field.codec->list_depth > 0) schema.set("required", required_keys(*table));
  return schema;
}

Value item_schema(const Field& field, const Outer& outer) {
  if (!field.choices.empty())
    return Map{{"enum", List(field.choices.begin(), field.choices.end())}};
  switch (field.codec->shape) {
    case Shape::flag:
      return Map{{"type", "boolean"}};
    case Shape::integer:
      return number_schema("integer", field);
    case Shape::number:
      return number_schema("number", field);
    case Shape::text:
    case Shape::path:
      return Map{{"type", "string"}};
    case Shape::vec2:
      return vector_schema(2, field);
    case Shape::vec3:
      return vector_schema(field.is_planar ? 2 : 3, field);
    case Shape::table:
      return inner_table_schema(field, outer);
    case Shape::any:
      break;
  }
  return Map();
}

Value field_schema(const Field& field, const Outer& outer) {
  Value schema = item_schema(field, outer);
  for (int depth = 0; depth < field.codec->list_depth; ++depth) schema = array_of(schema);
  if (field.codec->shape == Shape::number && field.codec->list_depth == 1) {
    schema = or_node(schema, field);
  }
  schema.set("description", field.unit.empty() ? std::string(field.doc)
                                               : fmt::format("{} ({})", field.doc, field.unit));
  if (Value value = field.value(); !field.is_required && !value.is_null()) {
    schema.set("default", std::move(value));
  }
  return schema;
}

Value table_schema(Params& params, const Outer& outer) {
  Map keys;
  const Fields fields(params);
  for (const Field& field : fields.all()) keys.emplace_back(field.name, field_schema(field, outer));
  return Map{{"type", "object"}, {"additionalProperties", false}, {"properties", keys}};
}

template <class T>
Value schema_of(T params) {
  return table_schema(params);
}

/// Lets `table` hold the keys of `other` too, each in either of its forms.
void allow_also(Value& table, Value other) {
  for (const auto& [key, form] : properties(other).as<Map>()) {
    Value* known = properties(table).find(key);
    if (known == nullptr) {
      properties(table).set(key, form);
    } else if (Value* forms = known->find("anyOf")) {
      if (std::ranges::count(forms->as<List>(), form) == 0) forms->as<List>().push_back(form);
    } else if (*known != form) {
      *known = Map{{"description", *known->find("description")}, {"anyOf", List{*known, form}}};
    }
  }
}

Value actor_schema() {
  Value actor = schema_of(ActorSetup());
  allow_also(actor, schema_of(ActorSetup(WorldKind::pixel)));
  allow_also(actor, schema_of(TableFormat()));
  properties(actor).set("table", text_schema("A CSV file with one actor a row."));
  return actor;
}

Value input_schema(const Registry& registry) {
  Value input = schema_of(Input());
  allow_also(input, schema_of(TableFormat(false)));
  List presses;
  for (const auto& type : registry.types()) {
    for (PressType press : type->presses) {
      if (std::ranges::count(presses, Value(press.name)) == 0) presses.emplace_back(press.name);
      if (press.arguments) allow_also(input, table_schema(*press.arguments));
    }
  }
  properties(input).find("press")->set("enum", presses);
  return input;
}

void add_mechanic(Value& root, const MechanicType& type) {
  Value table = table_schema(*type.make());
  table.set("description", type.doc);
  if (type.scope == Scope::actor) {
    properties(*properties(root).find("actor")->find("items")).set(type.key, table);
  } else if (type.scope == Scope::placed) {
    properties(table).set("name", text_schema("Unique in the scenario."));
    properties(root).set(type.key, array_of(table));
  } else {
    Value* slot = &root;
    for (const std::string& part : split(type.key, '.')) {
      Value* group = properties(*slot).find(part);
      slot = group != nullptr ? group : &properties(*slot).set(part, schema_of(Params()));
    }
    *slot = std::move(table);
  }
}

/// The keys that a file must give itself, since it extends no other.
Value standalone_schema(const Registry& registry) {
  const auto needs = [](List keys) -> Value { return Map{{"required", std::move(keys)}}; };
  ActorSetup actor;
  const List either{needs(required_keys(actor)), needs(List{"table"})};
  Map sections{{"actor", array_of(Map{{"anyOf", either}})}};
  for (const auto& type : registry.types()) {
    if (type->scope != Scope::placed) continue;
    sections.emplace_back(type->key, array_of(needs(required_keys(*type->make()))));
  }
  return Map{{"properties", sections}};
}

}  // namespace

Value json_schema(const Registry& registry) {
  Value root = schema_of(Settings());
  allow_also(root, schema_of(Settings(WorldKind::pixel)));
  properties(root).set("extends", text_schema("A scenario to start from."));
  properties(root).set("level", schema_of(LevelParams()));
  properties(root).set("actor", array_of(actor_schema()));
  properties(root).set("input", array_of(input_schema(registry)));
  properties(root).set("expect", array_of(schema_of(Expectation())));
  properties(root).set(
      "tolerance",
      Map{{"type", "object"},
          {"description", "By column: the difference from the golden allowed, or { atol, rtol }."},
          {"additionalProperties", Map{{"type", List{"number", "object"}}}}});
  properties(root).set("hunt", schema_of(HuntParams()));
  for (const auto& type : registry.types()) add_mechanic(root, *type);
  root.set("if", Map{{"required", List{"extends"}}});
  root.set("else", standalone_schema(registry));
  const Map head{{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", "tickproof scenario"}};
  root.as<Map>().insert(root.as<Map>().begin(), head.begin(), head.end());
  return root;
}

}  // namespace tickproof
