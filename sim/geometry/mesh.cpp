#include "sim/geometry/mesh.hpp"

#include <algorithm>
#include <array>

namespace tickproof {
namespace {

void add_quad(Mesh& mesh, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  for (const Triangle& half : {Triangle{a, b, c}, Triangle{a, c, d}}) {
    if (half.has_area()) mesh.push_back(half);
  }
}

/// An upright prism on the box's underside, with a height for each corner counter-clockwise from
/// (min x, min y).
void add_prism(Mesh& mesh, const Box& box, const std::array<double, 4>& tops) {
  const std::array<Vec2, 4> corners{flat(box.min), Vec2(box.max.x(), box.min.y()), flat(box.max),
                                    Vec2(box.min.x(), box.max.y())};
  const auto low = [&](std::size_t i) { return with_z(corners[i % 4], box.min.z()); };
  const auto high = [&](std::size_t i) { return with_z(corners[i % 4], tops[i % 4]); };
  add_quad(mesh, high(0), high(1), high(2), high(3));
  add_quad(mesh, low(0), low(3), low(2), low(1));
  for (std::size_t i = 0; i < 4; ++i) add_quad(mesh, low(i), low(i + 1), high(i + 1), high(i));
}

/// Whether the triangle turns the polygon's way and holds none of its other corners.
bool is_ear(const Triangle& ear, std::span<const Vec3> corners, const Vec3& normal) {
  if (ear.normal().dot(normal) < 0) return false;
  const auto left_of = [&](const Vec3& from, const Vec3& to, const Vec3& point) {
    return cross(to - from, point - from).dot(normal) >= 0;
  };
  return std::ranges::none_of(corners, [&](const Vec3& point) {
    return point != ear.a && point != ear.b && point != ear.c && left_of(ear.a, ear.b, point) &&
           left_of(ear.b, ear.c, point) && left_of(ear.c, ear.a, point);
  });
}

}  // namespace

void add_polygon(Mesh& mesh, std::span<const Vec3> corners) {
  if (corners.size() == 3) {
    mesh.push_back({corners[0], corners[1], corners[2]});
    return;
  }
  Vec3 normal = Vec3::Zero();
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += Triangle{corners[0], corners[i - 1], corners[i]}.normal();
  }
  std::vector<Vec3> left(corners.begin(), corners.end());
  std::size_t misses = 0;
  for (std::size_t tip = 1; left.size() >= 3; tip %= left.size()) {
    const Triangle ear{left[(tip + left.size() - 1) % left.size()], left[tip],
                       left[(tip + 1) % left.size()]};
    // A polygon that crosses itself may have no ear; clipping anyway still covers it.
    if (misses >= left.size() || is_ear(ear, left, normal)) {
      mesh.push_back(ear);
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
      if (misses <= left.size()) misses = 0;
    } else {
      ++tip;
      ++misses;
    }
  }
}

void add_box(Mesh& mesh, const Box& box) {
  const double top = box.max.z();
  add_prism(mesh, box, {top, top, top, top});
}

void add_ramp(Mesh& mesh, const Box& box, Uphill uphill) {
  const double low = box.min.z();
  const double high = box.max.z();
  const std::array<std::array<double, 4>, 4> tops{{{low, high, high, low},
                                                   {high, low, low, high},
                                                   {low, low, high, high},
                                                   {high, high, low, low}}};
  add_prism(mesh, box, tops.at(static_cast<std::size_t>(uphill)));
}

}  // namespace tickproof
