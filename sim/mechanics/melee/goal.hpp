#pragma once

#include <map>

#include "sim/world/world.hpp"

namespace tickproof::melee {

enum class Status : std::uint8_t { open, complete, failed };

/// Whom each guard is attending to, by the guard's `Actor::rank`.
using Attention = std::map<std::uint32_t, ActorId>;

/// What one objective asks for, and how far it has got. It knows nothing of the others.
class Goal {
 public:
  void declare(Fields& fields);
  void validate() const;
  /// Finds the actors that it names. Throws a FieldError for a name that matches none.
  void start(const World& world);

  [[nodiscard]] bool is_optional() const { return optional_; }
  [[nodiscard]] std::vector<std::string> after() const;
  /// Whether it is only a condition to keep to, which is complete when the level is.
  [[nodiscard]] bool lasts_to_the_end() const { return kind_ == Kind::unseen && !duration_; }

  struct Verdict {
    Status status = Status::open;
    ActorId by = kNobody;          ///< Who settled it.
    std::string_view reason;       ///< Why it is not complete.
    std::optional<double> margin;  ///< What is left to do, in `unit`.
    std::string_view unit;
  };

  /// The actor whose death has made it impossible, or kNobody.
  [[nodiscard]] ActorId fatal_loss(const World& world) const;
  /// Call on each tick from `opened_on`, the tick on which nothing was left to wait for.
  Verdict judge(World& world, const std::string& name, Tick opened_on, const Attention& attention);
  /// Call at the end of each tick.
  void note_places(const World& world);

 private:
  enum class Kind : std::uint8_t { reach, defeat, collect, survive, unseen };

  [[nodiscard]] Verdict judge_reach(const World& world, bool swept) const;
  [[nodiscard]] Verdict judge_defeat(const World& world) const;
  Verdict judge_collect(World& world, const std::string& name, bool swept);
  [[nodiscard]] Verdict judge_wait(const World& world, Tick opened_on) const;
  /// Where the actor at `index` of `actors_` began this tick's way.
  [[nodiscard]] Vec3 came_from(const World& world, std::size_t index, bool swept) const;

  Kind kind_ = Kind::reach;
  std::optional<std::string> actor_;
  std::optional<Vec3> min_, max_;
  Value targets_;
  std::vector<Vec3> items_;
  double radius_ = 32;
  std::optional<int> count_;
  std::optional<double> duration_;
  Value after_;
  bool optional_ = false;

  std::vector<ActorId> actors_;  // Or the targets, in order of name.
  std::vector<Vec3> places_;     // Theirs, on the tick before.
  BoxGrid items_left_;           // By position in `items_`.
  int taken_ = 0;
};

}  // namespace tickproof::melee
