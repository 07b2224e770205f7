#include "sim/geometry/hull.hpp"

#include <algorithm>

namespace tickproof {
namespace {

/// Closing on a face by less than this many units in one move is rounding, not approach.
constexpr double kParallel = 1e-9;

}  // namespace

Hull::Hull(const Box& obstacle, const Vec3& half_size) : origin_(Vec3::Zero()) {
  add_axes_of(obstacle.grown(half_size));
}

Hull::Hull(const Triangle& obstacle, const Vec3& half_size) : origin_(obstacle.a) {
  const Triangle local{Vec3::Zero(), obstacle.b - origin_, obstacle.c - origin_};
  const Vec3 face = local.normal();
  add_axis(face, local, half_size);
  add_axes_of(local.bounds().grown(half_size));
  for (const Vec3& edge : {local.b, Vec3(local.c - local.b), local.c}) {
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 across = cross(edge, Vec3::Unit(axis));
      if (cross(across, face) != Vec3::Zero()) add_axis(across, local, half_size);
    }
  }
}

void Hull::add_axes_of(const Box& grown) {
  for (const int axis : {2, 0, 1}) {
    slabs_[count_++] = {Vec3::Unit(axis), grown.min[axis], grown.max[axis]};
  }
}

void Hull::add_axis(const Vec3& axis, const Triangle& local, const Vec3& half_size) {
  const bool is_a_box_axis = (axis.array() != 0).count() <= 1;
  const double length = is_a_box_axis ? 0 : axis.norm();
  if (length == 0) return;
  const Vec3 normal = axis / length;
  const double reach = normal.cwiseAbs().dot(half_size);
  const auto [low, high] = std::minmax({0.0, normal.dot(local.b), normal.dot(local.c)});
  slabs_[count_++] = {normal, low - reach, high + reach};
}

std::optional<Contact> Hull::sweep(const Vec3& from, const Vec3& move) const {
  const Vec3 local = from - origin_;
  // Most hulls are missed, which this first pass finds without dividing.
  struct Motion {
    double above, below, speed;  // The gaps to the slab's two faces, and the move along its normal.
  };
  std::array<Motion, kMostSlabs> motions;
  for (std::size_t i = 0; i < count_; ++i) {
    const double at = slabs_[i].normal.dot(local);
    const auto [above, below, speed] =
        motions[i] = {at - slabs_[i].high, slabs_[i].low - at, slabs_[i].normal.dot(move)};
    const double stays_above = std::min(above + kTouching, std::max(above, kParallel) + speed);
    const double stays_below = std::min(below + kTouching, std::max(below, kParallel) - speed);
    if (std::max(stays_above, stays_below) >= 0) return std::nullopt;
  }
  const Slab* entered = nullptr;
  double entered_side = 0;
  double enter = 0;
  double enter_deep = -1;
  double leave = 1;
  for (std::size_t i = 0; i < count_; ++i) {
    const auto [above, below, speed] = motions[i];
    const double pace = std::abs(speed);
    if (const double gap = std::max(above, below); gap >= -kTouching) {
      // Judging by a little depth breaks ties toward the face that deflects the move least.
      const double deep = (gap + kTouching) / pace;
      if (deep > enter_deep) {
        enter_deep = deep;
        enter = std::max(gap, 0.0) / pace;
        entered = &slabs_[i];
        entered_side = above > below ? 1 : -1;
      }
    }
    const double room = -(speed > 0 ? above : below) - kTouching;
    if (room < leave * pace) leave = room / pace;
  }
  if (entered == nullptr) {
    const Vec3 out = shallowest(local).normal;
    if (out.dot(move) >= -kParallel) return std::nullopt;
    return Contact{.fraction = 0, .normal = out};
  }
  if (enter > leave) return std::nullopt;
  return Contact{.fraction = enter, .normal = entered_side * entered->normal};
}

Overlap Hull::shallowest(const Vec3& local) const {
  Overlap best{.depth = kInfinity, .normal = Vec3::UnitZ()};
  for (const Slab& slab : std::span(slabs_).first(count_)) {
    const double at = slab.normal.dot(local);
    if (slab.high - at < best.depth) best = {.depth = slab.high - at, .normal = slab.normal};
    if (at - slab.low < best.depth) best = {.depth = at - slab.low, .normal = -slab.normal};
  }
  return best;
}

std::optional<Overlap> Hull::overlap(const Vec3& centre) const {
  Overlap found = shallowest(centre - origin_);
  if (found.depth <= kTouching) return std::nullopt;
  return found;
}

}  // namespace tickproof
