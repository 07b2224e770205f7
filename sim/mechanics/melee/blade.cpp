#include "sim/mechanics/melee/blade.hpp"

#include <utility>

#include "sim/base/angles.hpp"
#include "sim/geometry/ray.hpp"

namespace tickproof::melee {
namespace {

constexpr double kContact = 1e-6;    // units; a gap this small is a touch
constexpr double kLeastStep = 1e-5;  // of a stroke; bounds the work of a long, close pass

/// A body as the blade sees it from above: x runs along the blade, and y to its left.
class BladeView {
 public:
  BladeView(const Blade& blade, const Stroke& stroke, const Body& body)
      : blade_(blade),
        stroke_(stroke),
        radius_(body.radius),
        start_(flat(body.centre - stroke.hilt)),
        shift_(flat(body.shift - stroke.shift)) {}

  [[nodiscard]] Vec2 centre(double fraction) const {
    const Vec2 along = heading(stroke_.yaw_at(fraction));
    const Vec2 apart = start_ + fraction * shift_;
    return {apart.dot(along), apart.dot(Vec2(-along.y(), along.x()))};
  }

  /// Between their surfaces; negative in an overlap.
  [[nodiscard]] double gap(double fraction) const {
    return to_blade(centre(fraction), blade_.half_thickness).norm() - radius_;
  }

  /// No gap closes faster than this, in units a stroke.
  [[nodiscard]] double top_speed() const {
    return shift_.norm() + std::abs(stroke_.turn) * (kPi / 180) * blade_.span();
  }

  /// From the body's centre to the place touched, in the level's axes.
  [[nodiscard]] Vec2 place(double fraction, bool overlapping) const {
    const Vec2 at = centre(fraction);
    const Vec2 seen = overlapping ? axis_entry(at) : on_surface(at, blade_.half_thickness);
    const Vec2 along = heading(stroke_.yaw_at(fraction));
    return seen.x() * along + seen.y() * Vec2(-along.y(), along.x());
  }

 private:
  [[nodiscard]] Vec2 to_blade(const Vec2& from, double half_width) const {
    return Vec2(std::clamp(from.x(), 0.0, blade_.reach),
                std::clamp(from.y(), -half_width, half_width)) -
           from;
  }

  [[nodiscard]] Vec2 on_surface(const Vec2& centre, double half_width) const {
    return radius_ * to_blade(centre, half_width).normalized();
  }

  [[nodiscard]] Vec2 axis_entry(const Vec2& centre) const {
    if (to_blade(centre, 0).norm() >= radius_) return on_surface(centre, 0);
    const double half_chord = std::sqrt(radius_ * radius_ - centre.y() * centre.y());
    return {std::max(-half_chord, -centre.x()), -centre.y()};  // The axis may start inside.
  }

  Blade blade_;
  Stroke stroke_;
  double radius_;
  Vec2 start_, shift_;
};

/// The part of the stroke in which the blade is neither above the body nor below it.
std::optional<Span> level_with(const Blade& blade, const Stroke& stroke, const Body& body) {
  const Vec3 up(0, 0, 1);
  const Box heights = Box::around(Vec3::Zero(), 2 * (body.half_height + blade.half_thickness) * up);
  return clip_to_box(heights.grown(kContact), (stroke.hilt - body.centre).z() * up,
                     (stroke.shift - body.shift).z() * up);
}

struct Sample {
  double fraction = 0;
  double gap = 0;
};

/// Secant steps to where the gap is 0, so that the place does not depend on the tick rate.
double refined(const BladeView& view, Sample before, Sample best, const Span& span) {
  constexpr int kSteps = 4;
  for (int step = 0; step < kSteps && best.gap != before.gap; ++step) {
    const double slope = (best.gap - before.gap) / (best.fraction - before.fraction);
    const double fraction = std::clamp(best.fraction - best.gap / slope, span.enter, span.leave);
    const Sample next{fraction, view.gap(fraction)};
    if (std::abs(next.gap) >= std::abs(best.gap)) break;
    before = std::exchange(best, next);
  }
  return best.fraction;
}

/// Each step goes as far as cannot skip a touch.
std::optional<double> advance_to_touch(const BladeView& view, Sample now, const Span& span) {
  const double speed = view.top_speed();
  while (now.gap - speed * (span.leave - now.fraction) <= kContact) {
    const double fraction =
        std::min(now.fraction + std::max(now.gap / speed, kLeastStep), span.leave);
    const Sample next{fraction, view.gap(fraction)};
    if (next.gap <= kContact) return refined(view, now, next, span);
    now = next;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Touch> first_touch(const Blade& blade, const Stroke& stroke, const Body& body) {
  const std::optional<Span> span = level_with(blade, stroke, body);
  if (!span) return std::nullopt;
  const BladeView view(blade, stroke, body);
  const Sample first{span->enter, view.gap(span->enter)};
  const std::optional<double> fraction =
      first.gap <= kContact ? first.fraction : advance_to_touch(view, first, *span);
  if (!fraction) return std::nullopt;
  const double height = (stroke.hilt_at(*fraction) - body.centre_at(*fraction)).z();
  return Touch{.fraction = *fraction,
               .offset = with_z(view.place(*fraction, first.gap < -kContact),
                                std::clamp(height, -body.half_height, body.half_height))};
}

Miss why_missed(const Blade& blade, const Stroke& stroke, const Body& body) {
  const Vec3 apart = body.centre_at(1) - stroke.hilt_at(1);
  const double short_by = flat(apart).norm() - body.radius - blade.span();
  if (short_by > 0) return {"out_of_reach", short_by, "units"};
  const double clearance = std::abs(apart.z()) - body.half_height - blade.half_thickness;
  if (clearance > 0) return {apart.z() < 0 ? "too_high" : "too_low", clearance, "units"};

  // The least turn, either way, that would touch.
  const Body standing{body.centre_at(1), Vec3::Zero(), body.radius, body.half_height};
  double least = 360;
  for (const double turn : {360.0, -360.0}) {
    const Stroke round{.hilt = stroke.hilt_at(1), .yaw = stroke.yaw_at(1), .turn = turn};
    if (const auto touch = first_touch(blade, round, standing)) {
      least = std::min(least, 360 * touch->fraction);
    }
  }
  return {"outside_arc", least, "degrees"};
}

}  // namespace tickproof::melee
