#include "sim/run/inspect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/run/stored_level.hpp"
#include "sim/verify/summary.hpp"
#include "sim/world/setup.hpp"

namespace tickproof {
namespace {

Value list_of(const Vec3& v) { return Value::List{v.x(), v.y(), v.z()}; }

std::string text_of(const Vec3& v) {
  // Rounded, since a turned node is seldom exactly where it was put.
  const Vec3 shown = (v * 1e4).array().round() / 1e4 + 0.0;
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", shown.x(), shown.y(), shown.z());
}

/// Of the triangles that face within 45 degrees of `direction`.
double area_facing(const Mesh& mesh, const Vec3& direction) {
  double area = 0;
  for (const Triangle& triangle : mesh) {
    const Vec3 normal = triangle.normal();
    const double along = normal.dot(direction);
    if (along > 0 && 2 * along * along >= normal.squaredNorm() * (1 - 1e-9)) {
      area += normal.norm() / 2;
    }
  }
  return area;
}

void add_warnings(const Mesh& mesh, const Vec3& size, double floor, Inspection& out) {
  const Vec3 actor = ActorSetup().size;
  Value::List warnings;
  if (flat(size).maxCoeff() < 4 * actor.x() || (size.z() < actor.z() / 2 && floor < 1e5)) {
    warnings.emplace_back("this is small beside an actor; is it in metres? Give 'scale'");
  }
  if (size.z() > 2 * size.y() &&
      area_facing(mesh, {0, 1, 0}) + area_facing(mesh, {0, -1, 0}) > 4 * floor) {
    warnings.emplace_back("it stands on edge, with far more wall than floor; is 'up' right?");
  }
  for (const Value& one : warnings) out.text += fmt::format("note: {}\n", one.as<std::string>());
  out.report.set("notes", std::move(warnings));
}

void add_nodes(const Model& model, const std::vector<bool>& kept, std::size_t most_nodes,
               Inspection& out) {
  constexpr std::size_t kDeepest = 16;  // Indents, at most.
  std::vector<std::size_t> depths;
  Value::List listed;
  out.text += fmt::format("nodes       {}\n", model.nodes.size());
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const Node& node = model.nodes[i];
    depths.push_back(node.parent ? std::min(depths[*node.parent] + 1, kDeepest) : 1);
    const Vec3 position = model.position_of(i);
    listed.emplace_back(Value::Map{{"name", node.name},
                                   {"parent", node.parent ? Value(*node.parent) : Value()},
                                   {"position", list_of(position)},
                                   {"triangles", node.triangles.size()},
                                   {"included", static_cast<bool>(kept[i])}});
    if (i >= most_nodes) continue;
    const std::string name =
        std::string(2 * depths[i], ' ') + (node.name.empty() ? "(unnamed)" : node.name);
    out.text += fmt::format("{:<24} at {}", name, text_of(position));
    if (!node.triangles.empty()) {
      out.text += ", " + counted(node.triangles.size(), "triangle") + (kept[i] ? "" : ", left out");
    }
    out.text += '\n';
  }
  if (model.nodes.size() > most_nodes) {
    out.text += fmt::format("  and {} more, which --all lists\n", model.nodes.size() - most_nodes);
  }
  out.report.set("nodes", std::move(listed));
}

/// A character is about twice as tall as it is wide.
std::string picture_of(const Terrain& terrain) {
  constexpr int kMostColumns = 72;
  constexpr int kMostLines = 24;
  const int step =
      1 + std::max((terrain.width() - 1) / kMostColumns, (terrain.height() - 1) / (2 * kMostLines));
  std::string picture;
  for (int y = std::min(step, terrain.height() - 1); y < terrain.height(); y += 2 * step) {
    for (int x = 0; x < terrain.width(); x += step) picture += terrain.solid({x, y}) ? '#' : '.';
    picture += '\n';
  }
  return picture;
}

}  // namespace

Inspection inspect_level(const LevelParams& params, Assets assets, std::size_t most_nodes) {
  const Mesh mesh = load_triangles(params, assets);
  Inspection out{.text = fmt::format("triangles   {}\n", mesh.size()),
                 .report = Value::Map{{"kind", "level"}, {"triangles", mesh.size()}}};
  if (!mesh.empty()) {
    const Box bounds = bounds_of(mesh);
    const double floor = area_facing(mesh, {0, 0, 1});
    out.text += fmt::format(
        "bounds      {} to {}\nsize        {}, where an actor is {}\n"
        "floor area  {:.7g}, facing up and sloping at most 45 degrees\n",
        text_of(bounds.min), text_of(bounds.max), text_of(bounds.size()),
        text_of(ActorSetup().size), floor);
    out.report.set("bounds",
                   Value::Map{{"min", list_of(bounds.min)}, {"max", list_of(bounds.max)}});
    out.report.set("floor_area", floor);
    add_warnings(mesh, bounds.size(), floor, out);
  }
  if (!params.mesh.empty()) {
    const Model model = load_model(params, assets);
    add_nodes(model, kept_nodes(params, model), most_nodes, out);
  }
  return out;
}

Inspection inspect_terrain(const Terrain& terrain) {
  const std::int64_t solid = terrain.count_solid();
  const double share = static_cast<double>(solid) / terrain.width() / terrain.height();
  return {.text = fmt::format("size        {} x {} pixels\nsolid       {} pixels, {:.1f}%\n{}",
                              terrain.width(), terrain.height(), solid, 100 * share,
                              picture_of(terrain)),
          .report = Value::Map{{"kind", "terrain"},
                               {"width", terrain.width()},
                               {"height", terrain.height()},
                               {"solid_pixels", solid}}};
}

Inspection inspect_result(const Source& result, const Progress& progress) {
  constexpr std::size_t kShownLines = 12;
  constexpr std::array kWholeDocuments{"scenario", "written", kLevelAttribute};
  Summary summary(kShownLines);
  replay(result, std::array<Sink*, 1>{&summary}, progress);
  Inspection out{.report = summary.report()};
  for (const auto& [name, value] : result.attributes().as<Value::Map>()) {
    if (std::ranges::count(kWholeDocuments, name) > 0 || value == "") continue;
    const std::string text = value.is<std::string>() ? value.as<std::string>() : value.text();
    out.text += fmt::format("{:<18} {}\n", name, joined(split(trimmed(text), '\n'), "; "));
  }
  Value tables = Value::Map();
  for (std::size_t t = 0; t < result.layout().size(); ++t) {
    const Table& table = result.layout()[t];
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) names.push_back(column.name);
    const std::size_t rows = names.empty() ? 0 : result.rows(t, 0);
    out.text +=
        fmt::format("/{:<17} {}: {}\n", table.name, counted(rows, "row"), joined(names, " "));
    tables.set(table.name,
               Value::Map{{"rows", rows}, {"columns", Value::List(names.begin(), names.end())}});
  }
  out.text += summary.text();
  out.report.set("kind", "result");
  out.report.set("attributes", result.attributes());
  out.report.set("tables", std::move(tables));
  return out;
}

}  // namespace tickproof
