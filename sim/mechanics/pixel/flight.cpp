#include "sim/mechanics/pixel/flight.hpp"

#include "sim/mechanics/pixel/body.hpp"

namespace tickproof::pixel {
namespace {

constexpr double kChordsASecond = 50;
constexpr int kNormalRadius = 4;    // Pixels. Wider is smoother, but sees nearby walls.
constexpr int kMostContacts = 8;    // In one chord's time; the rest of that time is spent still.
constexpr double kLowestHop = 0.5;  // Pixels. What would bounce lower rolls.
constexpr double kGrazing = 1e-9;   // Pixels a second into a surface.

/// One chord's time of a flight that may meet terrain.
class Flight {
 public:
  Flight(const Terrain& terrain, const Air& air, const Material& material, Motion& motion)
      : terrain_(terrain), air_(air), material_(material), motion_(motion) {}

  std::optional<Bounce> run() {
    const Motion start = motion_;
    int contacts = 0;
    for (; seconds_ > 0 && contacts < kMostContacts; ++contacts) {
      const Air::Chord chord = air_.chord(motion_.velocity, seconds_);
      const std::optional<PixelHit> hit = terrain_.cast(motion_.place, chord.way);
      if (!hit) {
        motion_ = {motion_.place + chord.way, chord.velocity};
        break;
      }
      reach(*hit, chord.way);
      meet(*hit);
    }
    if (contacts > 0 && !limit_energy(start, air_.acceleration, motion_)) motion_ = {start.place};
    return first_;
  }

 private:
  /// The speed at a contact comes from the distance, not the time, so that no energy is made.
  void reach(const PixelHit& hit, const Vec2& way) {
    const Vec2 contact = hit.before.nearest_to(motion_.place + way * hit.fraction);
    const Vec2 by_time = motion_.velocity + air_.acceleration * (seconds_ * hit.fraction);
    for (const int axis : {0, 1}) {
      double& speed = motion_.velocity[axis];
      const double gain = 2 * air_.acceleration[axis] * (contact[axis] - motion_.place[axis]);
      speed = std::copysign(std::sqrt(std::max(0.0, speed * speed + gain)),
                            hit.face()[axis] != 0 ? way[axis] : by_time[axis]);
    }
    motion_ = {contact, air_.capped(motion_.velocity)};
    seconds_ *= 1 - hit.fraction;
  }

  void meet(const PixelHit& hit) {
    const Vec2 normal = surface_normal(terrain_, hit);
    const double into = -motion_.velocity.dot(normal);
    const double out = into > 0 ? into * material_.bounce : -into;
    const double pressing = -air_.acceleration.dot(normal);
    if (out * out < 2 * pressing * kLowestHop) {
      roll(normal, pressing);
    } else if (into > kGrazing) {
      motion_.velocity += (into + out) * normal;
      if (!first_) first_ = {motion_.place, normal, into};
    } else {
      // It is leaving the smooth surface, and has only clipped the stairs that pixels make of it.
      const Air::Chord chord = air_.chord(motion_.velocity, seconds_);
      slip(chord.way, chord.velocity);
    }
  }

  void roll(const Vec2& normal, double pressing) {
    const Vec2 along(-normal.y(), normal.x());
    const double before = motion_.velocity.dot(along);
    const double free = before + air_.acceleration.dot(along) * seconds_;
    const double slowed = std::abs(free) - material_.friction * pressing * seconds_;
    const double after = std::copysign(std::clamp(slowed, 0.0, air_.max_speed), free);
    // One that stops early must not roll on for the rest of the time, however long a tick is.
    const double braking =
        material_.friction * pressing - std::copysign(1.0, before) * air_.acceleration.dot(along);
    const double rolling = after == 0 && braking > 0 ? std::abs(before) / braking : seconds_;
    slip(along * ((before + after) / 2 * std::min(rolling, seconds_)), along * after);
  }

  /// Spends the rest of the time sliding over pixels' sides. Only a corner turns it back.
  void slip(const Vec2& way, const Vec2& velocity) {
    const Slide slid = slide(terrain_, motion_.place, way, 1, OnFloor::slide);
    const bool is_cornered = slid.met_wall && (slid.met_floor || slid.met_ceiling);
    motion_ = {slid.end, is_cornered ? Vec2(-material_.bounce * velocity) : velocity};
    seconds_ = 0;
  }

  const Terrain& terrain_;
  const Air& air_;
  const Material& material_;
  Motion& motion_;
  double seconds_ = air_.chord_seconds;  // Still to fly.
  std::optional<Bounce> first_;
};

}  // namespace

Air::Air(const Settings& settings, double wind_share)
    : acceleration(settings.wind * wind_share, settings.gravity),
      max_speed(settings.max_speed),
      integrator(settings.integrator),
      // The other integrator is there to match an engine step for step.
      chords_a_tick(integrator == Integrator::exact
                        ? static_cast<int>(std::ceil(kChordsASecond / settings.tick_rate))
                        : 1),
      chord_seconds(1 / (settings.tick_rate * chords_a_tick)) {}

Air Air::for_bombs(const Settings& settings) {
  Air air(settings, 1);
  air.max_speed = kInfinity;
  return air;
}

Vec2 Air::capped(const Vec2& velocity) const {
  const double speed = velocity.norm();
  return speed > max_speed ? Vec2(velocity * (max_speed / speed)) : velocity;
}

Air::Chord Air::chord(const Vec2& velocity, double seconds) const {
  const Vec2 before = capped(velocity);
  const Vec2 after = capped(before + acceleration * seconds);
  return {(integrator == Integrator::exact ? Vec2((before + after) / 2) : after) * seconds, after};
}

Vec2 surface_normal(const Terrain& terrain, const PixelHit& hit) {
  Vec2 away = Vec2::Zero();
  for (int dy = -kNormalRadius; dy <= kNormalRadius; ++dy) {
    for (int dx = -kNormalRadius; dx <= kNormalRadius; ++dx) {
      const bool is_near = dx * dx + dy * dy <= kNormalRadius * (kNormalRadius + 1);
      if (is_near && terrain.solid({hit.before.x + dx, hit.before.y + dy})) away -= Vec2(dx, dy);
    }
  }
  // In a crack, the far wall may outweigh the one that was met.
  return away.dot(hit.face()) > 0 ? away.normalized() : hit.face();
}

std::optional<Bounce> fly(const Terrain& terrain, const Air& air, const Material& material,
                          Motion& motion) {
  return Flight(terrain, air, material, motion).run();
}

bool limit_energy(const Motion& start, const Vec2& acceleration, Motion& motion) {
  const double most =
      start.velocity.squaredNorm() + 2 * acceleration.dot(motion.place - start.place);
  if (most < 0) return false;
  const double now = motion.velocity.squaredNorm();
  if (now > most) motion.velocity *= std::sqrt(most / now);
  return true;
}

}  // namespace tickproof::pixel
