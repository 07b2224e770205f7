#pragma once

#include "sim/geometry/terrain.hpp"

namespace tickproof::pixel {

/// The straight pieces of a rope, from its anchor round corners to a hand. None crosses terrain.
class RopeLine {
 public:
  struct Bend {
    Vec2 place;       ///< Just off a corner of `pixel`.
    Pixel pixel;      ///< The solid one that holds it.
    double turn = 0;  ///< The sign of the cross product of the pieces before and after it.
  };

  RopeLine() = default;
  RopeLine(const Vec2& anchor, Pixel held_by) : bends_{{anchor, held_by}} {}

  /// The anchor, then each bend.
  [[nodiscard]] const std::vector<Bend>& bends() const { return bends_; }
  /// What the hand swings round.
  [[nodiscard]] const Vec2& pivot() const { return bends_.back().place; }
  /// From the anchor to the pivot.
  [[nodiscard]] double wrapped_length() const;
  [[nodiscard]] bool is_clear(const Terrain& terrain, const Vec2& hand) const;

  /// Wraps and unwraps as the hand makes a short move. False, with nothing changed, if the rope
  /// cannot follow.
  bool follow(const Terrain& terrain, const Vec2& from, const Vec2& to);
  /// Lets go of the bends whose pixels are gone.
  void drop_loose_bends(const Terrain& terrain, const Vec2& hand);

 private:
  void straighten(const Terrain& terrain, std::size_t bend, const Vec2& next);

  std::vector<Bend> bends_;
};

}  // namespace tickproof::pixel
