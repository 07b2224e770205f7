#include "sim/scenario/nodes.hpp"

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/scenario/level_cache.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof {
namespace {

constexpr std::string_view kLevel = "level.";

/// A node's origin. A box's `min` and `max` are the corners of the node's triangles, if it has any.
Vec3 point_of(const Model& model, const Value& name, std::string_view key) {
  const std::size_t node = model.node_named(name.as<std::string>(), name.place);
  if (key == "min" || key == "max") {
    const Box bounds = bounds_of(model.triangles_under(node));
    if (!bounds.empty()) return key == "min" ? bounds.min : bounds.max;
  }
  return model.position_of(node);
}

class Placer {
 public:
  Placer(Scenario& scenario, std::span<const Override> overrides)
      : scenario_(scenario), overrides_(overrides) {}

  [[nodiscard]] bool placed_any() const { return model_ != nullptr; }

  /// `value` is a table of `params`, or a list of them. What is malformed is left for the reader.
  void place_in(Value& value, Params& params) {
    if (value.is<Value::List>()) {
      for (Value& item : value.as<Value::List>()) place_in(item, params);
    }
    if (!value.is<Value::Map>()) return;
    const Fields fields(params);
    for (auto& [key, member] : value.as<Value::Map>()) {
      const Field* field = fields.find(key);
      if (field == nullptr) continue;
      if (field->geometry == Geometry::point) place(member, *field, depth_of_points(*field));
      if (field->codec->shape == Shape::table) place_in(member, *field->codec->make_table());
    }
  }

 private:
  /// A point that is a plain list of numbers is not a list of points.
  static int depth_of_points(const Field& field) {
    return field.codec->list_depth - (field.codec->shape == Shape::number ? 1 : 0);
  }

  void place(Value& value, const Field& field, int depth) {
    if (depth > 0 && value.is<Value::List>()) {
      for (Value& item : value.as<Value::List>()) place(item, field, depth - 1);
    }
    if (depth != 0 || !value.is<std::string>()) return;
    const Vec3 point = point_of(model(), value, field.name);
    Value numbers = field.codec->shape == Shape::vec2 ? codecs::write(flat(point), field)
                                                      : codecs::write(point, field);
    value = numbers.written_at(value.place);
  }

  const Model& model() {
    if (model_) return *model_;
    const Value& table = *scenario_.written->find("level");
    LevelParams level;
    read_fields(table, level);
    until_accepted(overrides_, [&](const Override& change) {
      if (changes_level(change)) set_field(level, change.path.substr(kLevel.size()), change.value);
    });
    validate_params(level, table);
    model_ = scenario_.levels ? scenario_.levels->model(level, scenario_.assets)
                              : std::make_shared<const Model>(load_model(level, scenario_.assets));
    return *model_;
  }

  Scenario& scenario_;
  std::span<const Override> overrides_;
  std::shared_ptr<const Model> model_;
};

}  // namespace

bool changes_level(const Override& change) { return change.path.starts_with(kLevel); }

std::shared_ptr<const Value> with_nodes_placed(Scenario& scenario,
                                               std::span<const Override> overrides) {
  const Value* level = scenario.written->find("level");
  if (level == nullptr || level->find("mesh") == nullptr) return nullptr;
  Value document = *scenario.written;
  Placer placer(scenario, overrides);
  const auto place_in = [&](Value& table, std::string_view key, Params&& params) {
    if (Value* found = table.find(key)) placer.place_in(*found, params);
  };
  place_in(document, "actor", ActorSetup());
  place_in(document, "expect", Expectation());
  Value* actors = document.find("actor");
  for (const auto& type : scenario.registry->types()) {
    if (type->scope != Scope::actor) {
      place_in(document, type->key, std::move(*type->make()));
    } else if (actors != nullptr && actors->is<Value::List>()) {
      for (Value& actor : actors->as<Value::List>()) {
        place_in(actor, type->key, std::move(*type->make()));
      }
    }
  }
  return placer.placed_any() ? std::make_shared<const Value>(std::move(document)) : nullptr;
}

std::vector<Override> placed_overrides(Scenario& scenario, const Override& change) {
  constexpr std::string_view kKey = ".position";
  if (!change.value.is<std::string>() || !change.path.ends_with(kKey)) return {};
  if (scenario.level.mesh.empty()) return {};
  const Vec3 point = point_of(load_model(scenario.level, scenario.assets), change.value, "");
  const auto raised = [&](double by) { return codecs::write(Vec3(point + Vec3(0, 0, by)), {}); };
  std::vector<Override> placed{{change.path, raised(0)}};
  const std::string glob = change.path.substr(0, change.path.size() - kKey.size());
  for (const ActorSetup& actor : scenario.setup.actors) {
    const Value* feet = actor.written->find("feet");
    if (feet == nullptr || *feet != true || !matches_glob(glob, actor.name)) continue;
    placed.emplace_back(fmt::format("{}{}", actor.name, kKey), raised(actor.size.z() / 2));
  }
  return placed;
}

}  // namespace tickproof
