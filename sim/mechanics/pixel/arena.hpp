// What the pixel world's mechanics share: the terrain, loose things, and who is busy with what.
#pragma once

#include "sim/mechanics/pixel/body.hpp"
#include "sim/mechanics/pixel/flight.hpp"
#include "sim/world/world.hpp"

namespace tickproof::pixel {

/// Speeds and lengths of weapons, which keeps one tick's work bounded.
inline constexpr double kMostSpeed = 1e5;
inline constexpr double kMostLength = 1e5;
inline constexpr double kMostRadius = 4096;

/// The size of an explosion.
struct Charge {
  double damage = 0;
  double radius = 0;
  double push = 0;

  void declare(Fields& fields);
};

/// A grenade, bomb, mine or crate.
struct Projectile {
  enum class Trigger : std::uint8_t {
    fuse,     ///< Blasts throw it.
    blast,    ///< Blasts set it off.
    contact,  ///< It explodes on terrain or an actor, and ignores blasts and `max_speed`.
  };

  std::string name;
  std::string_view kind;  ///< A literal: its weapon.
  ActorId owner = kNobody;
  Motion motion;
  Material material;
  Charge charge;
  Trigger trigger = Trigger::fuse;
  double wind_share = 0;
  Tick explodes_on = kNever;

  Tick armed_on = kNever;  ///< For a mine: from when it senses actors.
  double fuse = 0;         ///< And the seconds that it then burns.

  bool resting = false;
  Tick ticks_in_pixel = 0;
  double heading = 0;
  bool exploded = false;  ///< It is about to be removed.
};

/// One use of a weapon in the current turn.
struct Use {
  std::string_view weapon;
  int allowed = 1;  ///< Uses that make a whole turn; 0 for a tool, which never ends it.
};

/// What an actor is busy with.
struct Hold {
  std::string_view weapon;  ///< Empty for nothing.
  /// It can use other weapons meanwhile. Such a hold has no end of its own, so a turn's end ends
  /// it.
  bool hands_free = false;
};

struct Arena {
  Terrain terrain;
  std::vector<TerrainEdit> edits;  ///< Those made on the tick `edited_on`.
  Tick edited_on = -1;

  std::vector<Projectile> projectiles;   ///< Oldest first.
  std::vector<Hold> holds;               ///< By actor.
  std::optional<std::vector<Use>> uses;  ///< Kept only while a match counts them.
  std::map<std::string_view, int> serials;

  /// Changes the terrain, and returns by how many pixels. An event must report that number.
  std::int64_t paint(Tick tick, const Stencil& stencil, Pixel at, bool solid);
  /// "grenade#1", then "grenade#2".
  std::string next_name(std::string_view kind);
};

inline Arena& arena_of(World& world) { return world.shared<Arena>(); }
inline const Arena& arena_of(const World& world) { return *world.find_shared<Arena>(); }

/// The living actors whose boxes touch `region` or come within a pixel or two, in order of name.
std::vector<ActorId> actors_near(const World& world, const Rect& region);

/// Knocks an actor off its feet, and out of whatever it was busy with.
void throw_actor(World& world, ActorId id, const Vec2& kick);

struct Blast {
  Vec2 centre;
  Charge charge;
  std::string_view weapon;
  ActorId owner = kNobody;
  std::string source;  ///< The projectile's name, if one made it.
};

/// Makes the crater, strikes and throws actors, and throws or sets off projectiles. True if it set
/// one off.
bool explode(World& world, const Blast& blast);

struct Impact {
  Vec2 place;
  ActorId actor = kNobody;
};

/// Where a shot first meets terrain, or the box of a living actor other than `ignored`.
std::optional<Impact> first_impact(const World& world, const Vec2& from, const Vec2& way,
                                   ActorId ignored);

}  // namespace tickproof::pixel
