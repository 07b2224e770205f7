// The six-point auto-aim rule. Scenarios, queries and cone studies all go through these functions,
// and a game can call them with its own ray cast.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "sim/base/angles.hpp"
#include "sim/base/fields.hpp"
#include "sim/geometry/ray.hpp"

namespace tickproof::aim {

enum class Select : std::uint8_t { closest, angle };
/// doom.hpp has the second.
enum class Mode : std::uint8_t { six_point, doom };

/// The parameters that decide what is locked.
struct Rule : Params {
  double width = 10;
  double height = 120;
  double range = 1024;
  double inset = 1;
  Select select = Select::closest;
  Mode mode = Mode::six_point;

  void declare(Fields& fields) override;
};

struct View {
  View(Vec3 from, double yaw_degrees, double pitch_degrees)
      : eye(std::move(from)), yaw(sin_cos(yaw_degrees)), pitch(sin_cos(pitch_degrees)) {}

  /// An offset from the eye as (forward, left, up).
  [[nodiscard]] Vec3 local(const Vec3& offset) const {
    const double level = offset.x() * yaw.cos + offset.y() * yaw.sin;
    return {level * pitch.cos + offset.z() * pitch.sin, offset.y() * yaw.cos - offset.x() * yaw.sin,
            offset.z() * pitch.cos - level * pitch.sin};
  }
  [[nodiscard]] Vec3 forward() const {
    return {yaw.cos * pitch.cos, yaw.sin * pitch.cos, pitch.sin};
  }

  Vec3 eye;
  SinCos yaw, pitch;
};

/// One of a cone's full angles, as a test that needs no trigonometry. Edges count, to 1e-9 degrees.
class Spread {
 public:
  explicit Spread(double full_angle) : half_(sin_cos(std::min(full_angle / 2 + 1e-9, 180.0))) {}

  /// Whether `|atan2(aside, ahead)|` is at most half the angle.
  [[nodiscard]] bool admits(double aside, double ahead) const {
    return std::abs(aside) * half_.cos <= ahead * half_.sin;
  }
  [[nodiscard]] bool admits_across(const Vec3& local) const { return admits(local.y(), local.x()); }
  [[nodiscard]] bool admits_upward(const Vec3& local) const {
    return admits(local.z(), flat(local).norm());
  }
  [[nodiscard]] const SinCos& half() const { return half_; }

 private:
  SinCos half_;
};

enum class Fate : std::uint8_t { in_cone, out_of_range, outside_width, outside_height };

struct Cone {
  explicit Cone(const Rule& rule) : width(rule.width), height(rule.height), range(rule.range) {}

  [[nodiscard]] Fate fate(const Vec3& local, double distance) const {
    if (distance > range) return Fate::out_of_range;
    if (!width.admits_across(local)) return Fate::outside_width;
    return height.admits_upward(local) ? Fate::in_cone : Fate::outside_height;
  }
  /// A box that holds every point in the cone.
  [[nodiscard]] Box bounds(const View& view) const;

  Spread width, height;
  double range;
};

struct Target {
  Vec3 centre;
  Vec3 size;
  std::uint32_t id = 0;    ///< The caller's.
  std::uint32_t rank = 0;  ///< Breaks ties: its position in order of name.
};

/// A target inside the cone.
struct Candidate {
  const Target* target = nullptr;
  double distance = 0;
  double cost = 0;  ///< The least is preferred.
};

/// Step 1, for one target: adds it to `candidates` if its centre is in the cone.
inline Fate consider(const Target& target, const View& view, const Cone& cone, Select select,
                     std::vector<Candidate>& candidates) {
  const Vec3 offset = target.centre - view.eye;
  const Vec3 local = view.local(offset);
  const double distance = offset.norm();
  const Fate fate = cone.fate(local, distance);
  if (fate != Fate::in_cone) return fate;
  const double cost = select == Select::closest ? distance : angle_between(local, Vec3::UnitX());
  candidates.push_back({.target = &target, .distance = distance, .cost = cost});
  return fate;
}

void sort_by_preference(std::span<Candidate> candidates);

inline constexpr std::array<std::string_view, 6> kPointNames{
    "centre", "head", "top_right", "top_left", "lower_right", "lower_left"};

/// In the order of kPointNames.
std::array<Vec3, 6> aim_points(const Target& target, const View& view, double inset);

struct Lock {
  const Target* target = nullptr;
  int point = 0;
  Vec3 place;
};

/// Step 2. `hidden(point)` says whether something blocks the segment from the eye to `point`.
/// It may also have a `first_visible(points)`, as Sight does, to judge all six at once.
template <class Hidden>
std::optional<Lock> first_visible(const Target& target, const View& view, double inset,
                                  Hidden&& hidden) {
  const std::array<Vec3, 6> points = aim_points(target, view, inset);
  std::size_t first = 0;
  if constexpr (requires { hidden.first_visible(points); }) {
    first = hidden.first_visible(points);
  } else {
    while (first < points.size() && hidden(points[first])) ++first;
  }
  if (first == points.size()) return std::nullopt;
  return Lock{.target = &target, .point = static_cast<int>(first), .place = points[first]};
}

/// Step 3: the preferred candidate that has a visible point. Sorts `candidates`.
template <class Hidden>
std::optional<Lock> choose(std::span<Candidate> candidates, const View& view, double inset,
                           Hidden&& hidden) {
  sort_by_preference(candidates);
  for (const Candidate& candidate : candidates) {
    if (auto lock = first_visible(*candidate.target, view, inset, hidden)) return lock;
  }
  return std::nullopt;
}

/// The unit vector along which the shot goes.
Vec3 shot_direction(const View& view, const std::optional<Lock>& lock);

/// Finds the first target's box on a shot's line, from targets offered in any order.
class ShotLine {
 public:
  ShotLine(Vec3 eye, Vec3 direction, double range)
      : eye_(std::move(eye)), direction_(std::move(direction)), distance_(range) {}

  void offer(const Target& target);

  [[nodiscard]] const Target* target() const { return target_; }
  /// To that target's box, or the range. The shot hits it unless `end()` is hidden.
  [[nodiscard]] double distance() const { return distance_; }
  [[nodiscard]] Vec3 end() const { return eye_ + distance_ * direction_; }

 private:
  Vec3 eye_, direction_;
  double distance_;
  const Target* target_ = nullptr;
};

}  // namespace tickproof::aim
