#include "sim/mechanics/aim/doom.hpp"

namespace tickproof::aim {
namespace {

constexpr double kFanTurn = 5.625;  // degrees
constexpr double kSteepest = 0.625;
constexpr double kAtTheEye = 1e-6;  // units; slopes mean nothing nearer than this
constexpr double kSliver = 1e-9;    // A run of slopes so thin is only rounding.

/// The slopes of one fan that still reach a target. Points are (distance, height) from the eye.
class Window {
 public:
  Window(Vec3 eye, Vec2 heading, const Crossing& target)
      : eye_(std::move(eye)),
        heading_(std::move(heading)),
        depth_(target.distance),
        open_{{target.low, target.high}} {}

  [[nodiscard]] bool is_shut() const { return open_.empty(); }

  /// A box around what is still open between two distances.
  [[nodiscard]] Box region(double near, double far) const {
    Box box;
    for (const double distance : {near, far}) {
      box = box.joined(Box::spanning(eye_ + distance * with_z(heading_, open_.front().low),
                                     eye_ + distance * with_z(heading_, open_.back().high)));
    }
    return box.grown(kAtTheEye);
  }

  void shade(const Triangle& triangle) {
    const std::array corners{local(triangle.a), local(triangle.b), local(triangle.c)};
    std::array<Vec2, 3> cut;
    std::size_t count = 0;
    for (const Vec3& from : corners) {
      if (from.z() == 0) cut.at(count++) = flat(from);
      // Always from left to right, so that triangles agree on an edge that they share.
      for (const Vec3& to : corners) {
        if (from.z() <= 0 || to.z() >= 0) continue;
        cut.at(count++) = flat(from) + flat(to - from) * (from.z() / (from.z() - to.z()));
      }
    }
    for (std::size_t i = 1; i < count; ++i) {
      for (std::size_t j = 0; j < i; ++j) shade(cut.at(i), cut.at(j));
    }
  }

  /// The lowest wins among equals.
  [[nodiscard]] double middle_of_widest() const {
    const Run widest = std::ranges::max(open_, {}, [](auto& run) { return run.high - run.low; });
    return (widest.low + widest.high) / 2;
  }

 private:
  struct Run {
    double low, high;
  };

  /// (distance, height, left)
  [[nodiscard]] Vec3 local(const Vec3& point) const {
    const Vec3 offset = point - eye_;
    return {heading_.dot(flat(offset)), offset.z(),
            heading_.x() * offset.y() - heading_.y() * offset.x()};
  }

  void shade(Vec2 near, Vec2 far) {
    if (near.x() > far.x()) std::swap(near, far);
    if (far.x() < kAtTheEye || near.x() > depth_) return;
    const auto slope_of = [&](const Vec2& end) {
      const double distance = std::clamp(end.x(), kAtTheEye, depth_);
      if (distance == end.x()) return end.y() / distance;
      const double rise = (far.y() - near.y()) / (far.x() - near.x());
      return (near.y() + rise * (distance - near.x())) / distance;
    };
    const auto [low, high] = std::minmax({slope_of(near), slope_of(far)});
    if (is_shut() || high <= open_.front().low || low >= open_.back().high) return;
    std::vector<Run> left;
    for (const Run& run : open_) {
      for (const Run& part :
           {Run{run.low, std::min(run.high, low)}, Run{std::max(run.low, high), run.high}}) {
        if (part.high - part.low > kSliver) left.push_back(part);
      }
    }
    open_ = std::move(left);
  }

  Vec3 eye_;
  Vec2 heading_;
  double depth_;
  std::vector<Run> open_;  // Rising.
};

void shade_with(const Level& level, const Box& region, Window& window) {
  std::vector<TriangleId> ids;
  level.triangles_in(region, ids);
  for (const TriangleId id : ids) window.shade(level.triangles()[id]);
}

void shade_with(const Scenery& scenery, const Box& region, Window& window) {
  shade_with(scenery.level(), region, window);
  std::vector<SolidId> ids;
  scenery.solids_in(region, ids);
  Mesh boxes;
  for (const SolidId id : ids) {
    const Solid& solid = scenery.solids()[id];
    if (solid.mesh) {
      shade_with(*solid.mesh, region, window);
    } else {
      add_box(boxes, solid.box);
    }
  }
  for (const Triangle& triangle : boxes) window.shade(triangle);
}

}  // namespace

Fans::Fans(const View& view, double range) : eye_(view.eye), range_(range) {
  const Vec2 ahead(view.yaw.cos, view.yaw.sin);
  const SinCos turn = sin_cos(kFanTurn);
  const Vec2 aside = turn.sin * Vec2(-ahead.y(), ahead.x());
  headings_ = {ahead, turn.cos * ahead + aside, turn.cos * ahead - aside};
}

Box Fans::bounds() const {
  Box box{eye_, eye_};
  for (const Vec2& heading : headings_) {
    box =
        box.joined(Box::around(eye_ + with_z(range_ * heading, 0), {0, 0, 2 * kSteepest * range_}));
  }
  return box.grown(1);
}

Crossing Fans::cross(std::size_t fan, const Target& target) const {
  const Box box = Box::around(target.centre, target.size);
  const std::optional<Span> span = clip_to_box(box, with_z(flat(eye_), target.centre.z()),
                                               with_z(headings_.at(fan), 0), {0, kInfinity});
  if (!span) return {};
  const double distance = std::max(span->enter, kAtTheEye);
  if (span->enter > range_) return {.fate = Fate::out_of_range, .distance = distance};
  const double low = std::max((box.min.z() - eye_.z()) / distance, -kSteepest);
  const double high = std::min((box.max.z() - eye_.z()) / distance, kSteepest);
  return {high - low > kSliver ? Fate::in_cone : Fate::outside_height, distance, low, high};
}

std::optional<double> Fans::visible_slope(std::size_t fan, const Crossing& crossing,
                                          const Scenery& scenery) const {
  // Piece by piece, since the first wall usually settles it.
  constexpr double kPiece = 128;  // units
  const int pieces = static_cast<int>(std::min(std::ceil(crossing.distance / kPiece), 16.0));
  const double length = crossing.distance / pieces;
  Window window(eye_, headings_.at(fan), crossing);
  for (int piece = 0; piece < pieces; ++piece) {
    shade_with(scenery, window.region(piece * length, (piece + 1) * length), window);
    if (window.is_shut()) return std::nullopt;
  }
  return window.middle_of_widest();
}

std::optional<Lock> Fans::lock(std::span<const Target> targets, const Scenery& scenery) const {
  for (std::size_t fan = 0; fan < headings_.size(); ++fan) {
    std::vector<std::pair<Crossing, const Target*>> crossed;
    for (const Target& target : targets) {
      const Crossing crossing = cross(fan, target);
      if (crossing.fate == Fate::in_cone) crossed.emplace_back(crossing, &target);
    }
    std::ranges::sort(crossed, {},
                      [](auto& one) { return std::pair(one.first.distance, one.second->rank); });
    for (const auto& [crossing, target] : crossed) {
      const std::optional<double> slope = visible_slope(fan, crossing, scenery);
      if (!slope) continue;
      const Vec3 place = eye_ + crossing.distance * with_z(headings_[0], *slope);
      return Lock{.target = target, .point = static_cast<int>(fan), .place = place};
    }
  }
  return std::nullopt;
}

}  // namespace tickproof::aim
