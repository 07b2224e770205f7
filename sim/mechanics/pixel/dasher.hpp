#pragma once

#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {

/// A weapon that carries its user along a line, cutting its way.
class Dasher : public Weapon {
 public:
  void decide(World& world) override;
  void move(World& world) override;
  void detect(World& world) override;
  /// After the hits, so that two who meet both land theirs.
  void resolve(World& world) override { conclude(world); }
  /// A kamikaze's blast comes after the other hits.
  void react(World& world) override { conclude(world); }

 protected:
  /// What it does to those in its way.
  struct Blow {
    double damage = 0;
    double reach = 0;  ///< Pixels beyond the box, on the side that the user faces.
    Vec2 launch;       ///< Pixels a second, for a user who faces right.
  };

  Dasher(std::string_view weapon, double speed) : Weapon(weapon), speed_(speed) {}

  void declare_speed(Fields& fields);
  [[nodiscard]] double speed() const { return speed_; }
  void begin(World& world, ActorId id, const Vec2& direction);

  [[nodiscard]] virtual double distance() const = 0;
  /// Clears the way for a user who is about to be `step` further on. Returns the pixels removed.
  virtual std::int64_t cut(World& world, const Actor& user, const Vec2& step) const = 0;
  [[nodiscard]] virtual bool has_ground(const World& /*world*/, const Actor& /*user*/,
                                        const Vec2& /*direction*/) const {
    return true;
  }
  [[nodiscard]] virtual std::optional<Blow> blow() const { return std::nullopt; }
  /// Follows a dash that has ended without being interrupted.
  virtual void arrive(World& /*world*/, ActorId /*user*/) const {}

 private:
  struct Dash {
    ActorId user = kNobody;
    Vec2 start, direction;
    Tick began_on = 0;
    double gone = 0;
    Rect swept_from;  // The user's box before this tick's move.
    Vec2 swept_way = Vec2::Zero();
    std::vector<ActorId> victims;
    std::string_view ending;  // Why it stops on this tick.
  };

  [[nodiscard]] Hold hold() const override { return {weapon()}; }

  void advance(World& world, Dash& dash) const;
  static void step_to(World& world, Dash& dash, double gone);
  void strike_along(World& world, Dash& dash, const Blow& dealt) const;
  void conclude(World& world);

  double speed_;
  std::vector<Dash> dashes_;
};

}  // namespace tickproof::pixel
