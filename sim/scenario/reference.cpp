#include "sim/scenario/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof {
namespace {

Value list_of(const std::vector<std::string>& texts) {
  return Value::List(texts.begin(), texts.end());
}

std::string type_of(const Field& field) {
  constexpr std::array kShapes{"true or false", "integer",   "number", "text", "path",
                               "2 numbers",     "3 numbers", "table",  "any"};
  const Shape shape = field.is_planar ? Shape::vec2 : field.codec->shape;
  std::string type = kShapes.at(static_cast<std::size_t>(shape));
  for (int depth = 0; depth < field.codec->list_depth; ++depth) type = fmt::format("[{}]", type);
  return type;
}

/// In words. The limits that every number and coordinate has go unsaid.
std::string range_of(const Field& field) {
  if (!field.choices.empty()) return fmt::format("\"{}\"", joined(field.choices, "\", \""));
  const bool has_least = field.least > -limits::kCoordinate;
  const bool has_most = field.most < limits::kCoordinate;
  if (has_least && has_most) {
    return fmt::format("{}{} to {}", field.least_excluded ? "above " : "", field.least, field.most);
  }
  if (has_least) return fmt::format("{} {}", field.least_excluded ? "above" : "from", field.least);
  return has_most ? fmt::format("up to {}", field.most) : "";
}

/// The keys of inner tables follow their table's, as "scenes.duration". `outer` holds the types of
/// the tables being listed, so that one which contains its own type ends.
void add_parameters(Params& params, const std::string& prefix, std::vector<const Codec*> outer,
                    Value::List& rows) {
  constexpr std::array kGeometries{"plain", "point", "direction", "yaw", "handed_angle", "stick"};
  const Fields fields(params);
  for (const Field& field : fields.all()) {
    const std::string name = prefix + std::string(field.name);
    const bool is_table = field.codec->shape == Shape::table;
    const bool has_default = !field.is_required && (!is_table || field.codec->list_depth > 0);
    rows.emplace_back(
        Value::Map{{"name", name},
                   {"type", type_of(field)},
                   {"required", field.is_required},
                   {"default", has_default ? field.value() : Value()},
                   {"unit", field.unit},
                   {"range", range_of(field)},
                   {"geometry", kGeometries.at(static_cast<std::size_t>(field.geometry))},
                   {"doc", field.doc}});
    if (!is_table || std::ranges::count(outer, field.codec) > 0) continue;
    outer.push_back(field.codec);
    add_parameters(*field.codec->make_table(), name + ".", outer, rows);
    outer.pop_back();
  }
}

Value parameters_of(Params& params) {
  Value::List rows;
  add_parameters(params, "", {}, rows);
  return rows;
}

Value presses_of(const MechanicType& type) {
  Value::List rows;
  for (PressType press : type.presses) {
    rows.emplace_back(Value::Map{
        {"name", press.name},
        {"doc", press.doc},
        {"parameters", press.arguments ? parameters_of(*press.arguments) : Value::List()}});
  }
  return rows;
}

Value events_of(const MechanicType& type) {
  Value::List rows;
  for (const EventType& event : type.events) {
    rows.emplace_back(
        Value::Map{{"kind", event.kind}, {"details", list_of(event.details)}, {"doc", event.doc}});
  }
  return rows;
}

Value columns_of(const MechanicType& type) {
  Value::List rows;
  const auto add = [&](const std::string& table, const std::vector<ColumnType>& columns) {
    for (const ColumnType& column : columns) {
      rows.emplace_back(
          Value::Map{{"path", table + column.name}, {"unit", column.unit}, {"doc", column.doc}});
    }
  };
  add("/trajectory/", type.actor_columns);
  add("/bodies/", type.body_columns);
  return rows;
}

Value entry(const MechanicType& type, const std::string& heading, Params& params) {
  return Value::Map{{"key", type.key},
                    {"heading", heading},
                    {"family", type.family},
                    {"doc", type.doc},
                    {"needs", list_of(type.needs)},
                    {"controls", list_of(type.controls)},
                    {"parameters", parameters_of(params)},
                    {"presses", presses_of(type)},
                    {"events", events_of(type)},
                    {"columns", columns_of(type)}};
}

template <class T>
Value own_entry(const char* key, const char* heading, const char* doc, T params) {
  return entry({.key = key, .family = "scenarios", .doc = doc}, heading, params);
}

std::string heading_of(const MechanicType& type) {
  if (type.scope == Scope::actor) return fmt::format("[actor.{}]", type.key);
  return type.scope == Scope::placed ? fmt::format("[[{}]]", type.key)
                                     : fmt::format("[{}]", type.key);
}

}  // namespace

Value reference(const Registry& registry) {
  Value::List entries{
      own_entry("settings", "top level", "How the scenario is run.", Settings()),
      own_entry("level", "[level]", "The triangles that never change.", LevelParams()),
      own_entry("actor", "[[actor]]", "A box with a name, health and mechanics.", ActorSetup()),
      own_entry("input", "[[input]]", "What an actor is told to do, and when.", Input()),
      own_entry("expect", "[[expect]]", "What must be true of the run.", Expectation())};
  for (const auto& type : registry.types()) {
    entries.push_back(entry(*type, heading_of(*type), *type->make()));
  }
  return entries;
}

}  // namespace tickproof
