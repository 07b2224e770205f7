#include "sim/analysis/audit/placement.hpp"

#include <algorithm>

#include "sim/analysis/audit/edits.hpp"
#include "sim/base/text.hpp"

namespace tickproof::auditing {
namespace {

/// Lists of lists are searched; the innermost list is one vector.
void place_value(Value& value, const Field& field, const Placement& placement) {
  if (value.is_number()) value = placement.applied(field.geometry, 0, value.number());
  if (!value.is<Value::List>()) return;
  const bool is_list_of_yaws = field.geometry == Geometry::yaw && field.codec->shape != Shape::vec2;
  int axis = 0;
  for (Value& item : value.as<Value::List>()) {
    if (item.is_number()) {
      item = placement.applied(field.geometry, is_list_of_yaws ? 0 : axis++, item.number());
    } else {
      place_value(item, field, placement);
    }
  }
}

void place_table(const Fields& fields, Value& table, const Placement& placement) {
  for (const Field& field : fields.all()) {
    Value* value = table.find(field.name);
    if (value != nullptr && field.geometry != Geometry::plain)
      place_value(*value, field, placement);
  }
  const Field* corner = fields.find("min");
  Value* min = table.find("min");
  Value* max = table.find("max");
  if (!placement.mirrored_axis || min == nullptr || max == nullptr) return;
  if (corner->geometry != Geometry::point || !min->is<Value::List>()) return;
  const auto axis = static_cast<std::size_t>(*placement.mirrored_axis);
  std::swap(min->as<Value::List>().at(axis), max->as<Value::List>().at(axis));
}

std::shared_ptr<const Level> placed_level(const Level& level, const Placement& placement) {
  Mesh mesh = level.triangles();
  for (Triangle& triangle : mesh) {
    for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) {
      for (int axis = 0; axis < 3; ++axis) {
        (*corner)[axis] = placement.applied(Geometry::point, axis, (*corner)[axis]);
      }
    }
    if (placement.mirrored_axis) std::swap(triangle.b, triangle.c);
  }
  return std::make_shared<const Level>(std::move(mesh));
}

/// "top_left" for "top_right", if that is among `known` too.
std::optional<std::string> other_hand(const std::string& word,
                                      const std::vector<std::string>& known) {
  std::vector<std::string> parts = split(word, '_');
  for (std::string& part : parts) {
    if (part == "left" || part == "right") part = part == "left" ? "right" : "left";
  }
  std::string swapped = joined(parts, "_");
  if (swapped == word || std::ranges::count(known, swapped) == 0) return std::nullopt;
  return swapped;
}

/// Where the details are sides, the value is taken to be the angle that picks among them.
void swap_event_hands(Table& events, TextPool& texts, const Registry& registry) {
  const std::vector<const EventType*> types = registry.events();
  for (std::size_t row = 0; row < events.rows(); ++row) {
    TextId& detail = events.find("detail")->as<Texts>()[row];
    const auto type =
        std::ranges::find(types, texts[events.at("kind").as<Texts>()[row]], &EventType::kind);
    if (type == types.end()) continue;
    if (const auto swapped = other_hand(texts[detail], (*type)->details)) {
      detail = texts.intern(*swapped);
    }
    double& value = events.find("value")->as<Reals>()[row];
    if (std::ranges::count((*type)->details, "left") > 0) value = wrap_degrees(-value);
  }
}

void swap_sector_hands(Table& hits, TextPool& texts, const Registry& registry) {
  for (TextId& sector : hits.find("sector")->as<Texts>()) {
    for (const auto& type : registry.types()) {
      const std::optional<std::string> swapped = other_hand(texts[sector], type->sectors);
      if (!swapped) continue;
      sector = texts.intern(*swapped);
      break;
    }
  }
}

void place_columns(Table& table, const Placement& placement) {
  const auto place = [&](const std::string& name, Geometry kind, int axis,
                         const std::vector<bool>& placeless) {
    Column* column = table.find(name);
    if (column == nullptr || !std::holds_alternative<Reals>(column->values)) return;
    Reals& values = column->as<Reals>();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i >= placeless.size() || !placeless[i])
        values[i] = placement.applied(kind, axis, values[i]);
    }
  };
  std::vector<bool> placeless;  // An event that happens nowhere holds zeros.
  for (std::size_t row = 0; table.name == "events" && row < table.rows(); ++row) {
    placeless.push_back(std::ranges::all_of(
        std::array{"x", "y", "z"}, [&](auto* axis) { return table.at(axis).number(row) == 0; }));
  }
  for (int axis = 0; axis < 3; ++axis) {
    const std::string letter(1, "xyz"[axis]);
    place(letter, Geometry::point, axis, placeless);
    place('v' + letter, Geometry::direction, axis, {});
  }
  for (const char* name : {"yaw", "heading"}) place(name, Geometry::yaw, 0, {});
}

}  // namespace

double Placement::applied(Geometry kind, int axis, double number) const {
  const double negated = 0.0 - number;
  if (!mirrored_axis) return kind == Geometry::point && axis < 3 ? number + offset[axis] : number;
  switch (kind) {
    case Geometry::point:
    case Geometry::direction:
      return axis == *mirrored_axis ? negated : number;
    case Geometry::yaw:  // What follows a yaw in a pair is a pitch.
      return axis > 0 ? number : wrap_degrees(*mirrored_axis == 0 ? 180 - number : negated);
    case Geometry::handed_angle:
      return negated;
    case Geometry::stick:
      return axis == 1 ? negated : number;
    case Geometry::plain:
      break;
  }
  return number;
}

Scenario placed(Scenario scenario, const Placement& placement) {
  const TableVisitor edit = [&](const Fields& fields, Value& table, const std::string& /*path*/) {
    place_table(fields, table, placement);
  };
  for (ActorSetup& actor : scenario.setup.actors) edit_params(actor, edit);
  if (scenario.level.kill_z) *scenario.level.kill_z += placement.offset.z();
  scenario.setup.level = placed_level(*scenario.setup.level, placement);
  edit_mechanics(scenario, edit);
  edit_inputs(scenario.setup, [&](Input& input) { edit_params(input, edit); });
  return scenario;
}

void bring_back(std::vector<Table>& tables, TextPool& texts, const Placement& placement,
                const Registry& registry) {
  for (Table& table : tables) {
    place_columns(table, placement.inverse());
    if (!placement.mirrored_axis) continue;
    if (table.name == "events") swap_event_hands(table, texts, registry);
    if (table.name == "hits") swap_sector_hands(table, texts, registry);
  }
}

}  // namespace tickproof::auditing
