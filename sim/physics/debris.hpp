// Rigid bodies for effects. They repeat exactly on one kind of machine but not between kinds, so
// nothing here may decide gameplay.
#pragma once

#include <array>

#include "sim/world/world.hpp"

namespace tickproof {

/// A convex piece of something breakable, upright as it was before the break.
struct PartShape {
  Vec3 anchor;  ///< Where it appears, and its centre of mass.
  Vec3 size;    ///< Of its bounds, whose volume gives its mass.
  /// From the anchor; the part is their convex hull. With none, it is a box around the anchor.
  std::vector<Vec3> corners;
};

struct PartLaunch {
  PartShape shape;
  Vec3 velocity = Vec3::Zero();
  Vec3 spin = Vec3::Zero();  ///< About each axis, in radians a second.
  double ground = 0;         ///< The height from which its energy is measured.
  PartShape collider;        ///< What Bullet meets. `Debris::add` sets it from `shape`.
};

struct PartState {
  Vec3 position;
  std::array<double, 4> rotation{1, 0, 0, 0};  ///< A unit quaternion: w, x, y, z.
  double speed = 0;
  double energy = 0;  ///< Of motion, spin and height, with a mass of 1 for a cube of 32 units.
  int crossings = 0;  ///< Times that its centre has passed through the level, which is a fault.
};

class RigidWorld;

/// All of a world's parts, which meet the level, solid fixtures and each other. Bullet starts with
/// the first part. Its state cannot be copied exactly, so a copy replays all that it was told.
class Debris {
 public:
  Debris();
  Debris(const Debris& other);
  Debris& operator=(const Debris&) = delete;
  ~Debris();

  /// Steps to the world's tick, if it is not there yet.
  void catch_up(const World& world);
  /// Adds a part on this tick, and returns its position in `parts()`.
  std::size_t add(const World& world, PartLaunch launch);

  [[nodiscard]] const std::vector<PartState>& parts() const { return parts_; }
  /// The parts' energies as they were launched, summed.
  [[nodiscard]] double energy_given() const { return energy_given_; }

 private:
  struct Step {};
  struct SolidChange {
    SolidId id;
    Solid solid;
  };
  struct Order {
    std::variant<Step, SolidChange, PartLaunch> what;
    std::int64_t times = 1;
  };

  void notice_solids(const World& world);
  void give(const World& world, Order order);
  void carry_out(const Order& order);

  Tick tick_ = 0;
  std::vector<Order> orders_;
  std::vector<Solid> solids_;  // As Bullet knows them.
  std::vector<PartState> parts_;
  double energy_given_ = 0;
  std::unique_ptr<RigidWorld> bullet_;
};

/// The same on two machines only if Bullet computes the same bits on both.
std::string physics_platform();

}  // namespace tickproof
