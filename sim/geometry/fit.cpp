#include "sim/geometry/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tickproof {
namespace {

constexpr std::size_t kMostSampled = 48;
constexpr std::size_t kFewestToTell = 8;  // Fewer points could fit other axes by chance.
constexpr std::size_t kMapTriangles = 1000;
constexpr double kRoom = 256;      // units; a level narrower than this is a prop, not a place
constexpr double kStanding = 128;  // units; the most that a centre or an eye is above its floor

struct Remedy {
  const char* change;
  Axes axes;
};

/// Distinct points, from all over the table.
std::vector<Vec3> sample_of(std::span<const Vec3> points) {
  std::set<std::array<double, 3>> seen;
  std::vector<Vec3> sample;
  const std::size_t count = std::min(points.size(), kMostSampled);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3& point = points[i * points.size() / count];
    if (seen.insert({point.x(), point.y(), point.z()}).second) sample.push_back(point);
  }
  return sample;
}

/// The share of the points that, in these axes, have a surface at most `height` below them.
double share_supported(const Level& level, std::span<const Vec3> points, const Axes& axes,
                       double height) {
  const auto count = std::ranges::count_if(points, [&](const Vec3& theirs) {
    const Vec3 point = axes.point(theirs);
    return level.blocks(point + Vec3(0, 0, 1), point - Vec3(0, 0, height));
  });
  return static_cast<double>(count) / static_cast<double>(points.size());
}

/// For points that mostly stand on nothing: a change of axes by which nearly all would stand.
const char* remedy_for(const Level& level, std::span<const Vec3> points) {
  const std::vector<Vec3> sample = sample_of(points);
  if (sample.size() < kFewestToTell || share_supported(level, sample, {}, kRoom) >= 0.5) {
    return nullptr;
  }
  const std::array<Remedy, 6> remedies{
      {{"y and z swapped, as from Unity", Axes::of(Engine::unity)},
       {"y negated, as from Unreal", Axes::of(Engine::unreal)},
       {"y upward, as from Godot or glTF", Axes::of(Engine::godot)},
       {"a conversion from y upward undone", {.source = {0, 2, 1}, .sign = {1, 1, -1}}},
       {"half a turn about z", {.sign = {-1, -1, 1}}},
       {"a scale of 32, as from metres", {.scale = 32}}}};
  const auto share = [&](const Remedy& remedy) {
    return share_supported(level, sample, remedy.axes, kStanding);
  };
  const Remedy& best = *std::ranges::max_element(remedies, {}, share);
  return share(best) >= 0.9 ? best.change : nullptr;
}

/// A map, or else a room's width of ground. Walls and props alone say nothing of where things go.
bool is_place(const Level& level) {
  if (level.triangles().size() >= kMapTriangles) return true;
  const Vec2 size = flat(level.bounds().size());
  double seen_from_above = 0;
  for (const Triangle& one : level.triangles()) seen_from_above += std::abs(one.normal().z()) / 2;
  return size.minCoeff() >= kRoom && seen_from_above >= size.prod() / 2;
}

bool are_mostly_far(const Level& level, std::span<const Vec3> points) {
  // A map holds all that happens in it. A few boxes may be only the middle of a scene.
  const bool is_map = level.triangles().size() >= kMapTriangles;
  const Box near =
      level.bounds().grown(is_map ? kRoom : std::max(4 * kRoom, level.bounds().size().maxCoeff()));
  return 2 * std::ranges::count_if(points,
                                   [&](const Vec3& point) { return near.contains(point); }) <
         std::ssize(points);
}

std::string span_of(const Box& box) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g}) to ({:.6g}, {:.6g}, {:.6g})", box.min.x(),
                     box.min.y(), box.min.z(), box.max.x(), box.max.y(), box.max.z());
}

}  // namespace

void require_inside(const Level& level, std::span<const Vec3> points, const Place& table) {
  if (!is_place(level)) return;
  const char* const remedy = remedy_for(level, points);
  if (remedy == nullptr && !are_mostly_far(level, points)) return;
  Box spanned;
  for (const Vec3& point : points) spanned = spanned.joined({point, point});
  throw InputError(
      table, fmt::format(
                 "its points mostly lie outside the level: they span {}, and the level {}. {}Check "
                 "the axes and units of both ('engine', 'up', 'scale'), or set 'allow_outside'",
                 span_of(spanned), span_of(level.bounds()),
                 remedy != nullptr ? fmt::format("They would fit with {}. ", remedy) : ""));
}

void require_same_north(const MeshParams& level, const TableFormat& format, const Place& table) {
  if (format.engine != Engine::unity || !level.is_gltf() || level.engine || level.up) return;
  throw InputError(table, R"(this is in Unity's axes, so the level must say where it is from: )"
                          R"(give it engine = "unity" if it is in Unity too, or else up = "y")");
}

}  // namespace tickproof
