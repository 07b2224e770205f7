#pragma once

#include <memory>
#include <string>

#include "sim/geometry/box_grid.hpp"
#include "sim/geometry/level.hpp"

namespace tickproof {

using SolidId = std::uint32_t;

/// A fixture that stops walking, sight and shots, and that may come, go or change shape.
struct Solid {
  std::string name;
  Box box;
  std::shared_ptr<const Level> mesh;  ///< If set, the shape is these triangles, within `box`.
  bool present = true;
};

/// Something that can be in the way.
struct Obstacle {
  enum class Kind : std::uint8_t { triangle, solid, actor };
  Kind kind = Kind::triangle;
  std::uint32_t id = 0;

  auto operator<=>(const Obstacle&) const = default;
};

struct RayHit {
  double fraction = 0;
  Obstacle obstacle;
};

/// The level with its solid fixtures: all that blocks a line of sight.
class Scenery {
 public:
  explicit Scenery(std::shared_ptr<const Level> level) : level_(std::move(level)) {}

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const std::vector<Solid>& solids() const { return solids_; }

  SolidId add(Solid solid);
  /// Changes count at once, for every query.
  void replace(SolidId id, Solid solid);
  void set_present(SolidId id, bool present);

  /// Replaces `found` with the present solids whose boxes touch `region`, in order of id.
  void solids_in(const Box& region, std::vector<SolidId>& found) const;

  /// The first thing that the segment touches. A solid wins a tie with the level.
  [[nodiscard]] std::optional<RayHit> cast(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] std::optional<RayHit> cast_at_solids(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] bool blocks(const Vec3& from, const Vec3& to) const;

 private:
  std::shared_ptr<const Level> level_;
  std::vector<Solid> solids_;
  BoxGrid grid_;
};

}  // namespace tickproof
