// `[match]`: turns, ammunition, crates and the winner.
#include <fmt/core.h>

#include "sim/mechanics/pixel/arena.hpp"
#include "sim/mechanics/pixel/family.hpp"

namespace tickproof::pixel {
namespace {

constexpr std::array<std::string_view, 10> kWeapons{"shotgun", "grenade", "dynamite",   "airstrike",
                                                    "shovel",  "girder",  "fire_punch", "kamikaze",
                                                    "mine",    "rope"};

std::size_t index_of(std::string_view weapon) {
  return std::ranges::find(kWeapons, weapon) - kWeapons.begin();
}

struct Ammunition : Params {
  std::array<std::optional<int>, kWeapons.size()> counts;  ///< Unset for no limit.

  void declare(Fields& fields) override {
    for (std::size_t i = 0; i < kWeapons.size(); ++i) {
      fields.add(kWeapons.at(i), counts.at(i), "", "Default: no limit.").between(0, 1e6);
    }
  }
};

struct TeamParams : Params {
  std::string name;
  Ammunition ammunition;

  void declare(Fields& fields) override {
    fields.add("name", name, "", "The `team` of some actors.").required();
    fields.add("ammunition", ammunition, "", "Counts that replace the match's for this team.");
  }
};

struct Team {
  std::string name;
  std::vector<ActorId> members;
  Ammunition stock;
  std::size_t next = 0;  // The member whose turn comes next, if it lives.
  bool conceded = false;
};

struct Crate {
  std::string name;
  std::optional<std::size_t> weapon;  // Unset for health.
};

class Match final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("turn_time", turn_time_, "s", "The time to use a weapon in.").above(0);
    fields.add("retreat", retreat_, "s", "The time to move after using it.").at_least(0);
    fields
        .add("longest_wait", longest_wait_, "s",
             "The next turn starts after this even if something still moves.")
        .at_least(0);
    fields.add("ammunition", ammunition_, "", "What each team starts with, by weapon.");
    fields.add("team", given_teams_, "", "Teams that start with something else.");
    fields.add("crate_chance", crate_chance_, "", "That a crate drops between two turns.")
        .between(0, 1);
    fields.add("crate_health", crate_health_, "", "What a health crate gives.").at_least(0);
    fields.add("crate_reach", crate_reach_, "pixels", "An actor whose box is this near takes it.")
        .at_least(0);
    fields.add("crate_damage", crate_charge_.damage, "", "Of a crate that a blast sets off.")
        .at_least(0);
    fields.add("crate_radius", crate_charge_.radius, "pixels", "Of its blast.")
        .between(0, kMostRadius);
  }

  void settle(World& world) override {
    form_teams(world);
    arena_of(world).uses.emplace();
    team_ = teams_.size() - 1;
    if (!end_if_decided(world)) begin_turn(world);
  }

  [[nodiscard]] Refusal forbids(const World& world, ActorId id,
                                std::string_view input) const override {
    if (phase_ == Phase::over) return "match_over";
    if (id != player_ || phase_ > Phase::retreating) return "out_of_turn";
    const std::size_t weapon = index_of(input);
    if (weapon == kWeapons.size()) return {};
    if (const Use* chosen = weapon_of_turn(world)) {
      return chosen->weapon == input && !is_used_up(world) ? "" : "weapon_used";
    }
    const std::optional<int> stock = teams_[team_].stock.counts.at(weapon);
    return stock && *stock <= spent(world, input) ? "no_ammunition" : "";
  }

  Refusal press(World& world, const Press& press) override {
    teams_[team_].conceded = press.name == "concede";
    end_turn(world, teams_[team_].conceded ? "conceded" : "skipped");
    return {};
  }

  void react(World& world) override {
    collect_crates(world);
    if (world.explaining()) explain(world);
    if (phase_ == Phase::acting && is_used_up(world)) enter(world, Phase::retreating, retreat_);
    const bool is_time = world.tick() >= ends_on_;
    if (phase_ <= Phase::retreating) {
      if (!world.actor(player_).alive()) {
        end_turn(world, "died");
      } else if (is_time) {
        end_turn(world, phase_ == Phase::acting ? "timeout" : "retreated");
      }
    } else if (phase_ != Phase::over && (is_time || restless(world).empty())) {
      if (end_if_decided(world)) return;
      if (phase_ == Phase::waiting && drop_crate(world)) {
        enter(world, Phase::supplying, longest_wait_);
      } else {
        begin_turn(world);
      }
    }
  }

 private:
  enum class Phase : std::uint8_t { acting, retreating, waiting, supplying, over };

  void enter(const World& world, Phase phase, double seconds) {
    phase_ = phase;
    ends_on_ = world.tick() + world.clock().ticks_in(seconds);
  }

  /// In order of first appearance. An actor with no team plays for itself.
  void form_teams(const World& world) {
    require(!world.actors().empty(), "", "a match needs actors");
    for (ActorId id = 0; id < world.actors().size(); ++id) {
      const Actor& actor = world.actor(id);
      auto team = std::ranges::find_if(teams_, [&](const Team& one) {
        return actor.is_ally_of(world.actor(one.members.front()));
      });
      if (team == teams_.end()) {
        team = teams_.insert(team, {actor.team.empty() ? actor.name : actor.team, {}, ammunition_});
      }
      team->members.push_back(id);
    }
    for (const TeamParams& given : given_teams_) {
      const auto team = std::ranges::find(teams_, given.name, &Team::name);
      require(team != teams_.end(), "team",
              fmt::format("names '{}', which no actor is in", given.name));
      for (std::size_t i = 0; i < kWeapons.size(); ++i) {
        if (const auto count = given.ammunition.counts.at(i)) team->stock.counts.at(i) = count;
      }
    }
  }

  // Weapons.
  static const std::vector<Use>& uses(const World& world) { return *arena_of(world).uses; }

  static const Use* weapon_of_turn(const World& world) {
    const auto found = std::ranges::find_if(uses(world), [](auto& use) { return use.allowed > 0; });
    return found == uses(world).end() ? nullptr : &*found;
  }

  static bool is_used_up(const World& world) {
    const Use* chosen = weapon_of_turn(world);
    return chosen != nullptr &&
           std::ranges::count(uses(world), chosen->weapon, &Use::weapon) >= chosen->allowed;
  }

  /// This turn's cost: one for each use of a tool, and one for all the shots of a weapon.
  static int spent(const World& world, std::string_view weapon) {
    const Use* chosen = weapon_of_turn(world);
    if (chosen != nullptr && chosen->weapon == weapon) return 1;
    return static_cast<int>(std::ranges::count(uses(world), weapon, &Use::weapon));
  }

  // Turns.
  static bool is_playing(const World& world, const Team& team) {
    return !team.conceded &&
           std::ranges::any_of(team.members, [&](ActorId id) { return world.actor(id).alive(); });
  }

  /// A team that plays alone is practising, and goes on until it is out.
  bool end_if_decided(World& world) {
    const auto playing = [&](const Team& team) { return is_playing(world, team); };
    const auto count = std::ranges::count_if(teams_, playing);
    if (count > (teams_.size() == 1 ? 0 : 1)) return false;
    phase_ = Phase::over;
    world.emit({.kind = "match_end",
                .subject = count == 0 ? "" : std::ranges::find_if(teams_, playing)->name,
                .detail = count == 0 ? "draw" : "win",
                .value = static_cast<double>(turns_)});
    return true;
  }

  void begin_turn(World& world) {
    do {
      team_ = (team_ + 1) % teams_.size();
    } while (!is_playing(world, teams_[team_]));
    Team& team = teams_[team_];
    do {
      player_ = team.members[team.next];
      team.next = (team.next + 1) % team.members.size();
    } while (!world.actor(player_).alive());
    enter(world, Phase::acting, turn_time_);
    ++turns_;
    announce(world, "turn", "");
  }

  void end_turn(World& world, const char* why) {
    for (std::size_t i = 0; i < kWeapons.size(); ++i) {
      std::optional<int>& stock = teams_[team_].stock.counts.at(i);
      if (stock) *stock -= spent(world, kWeapons.at(i));
    }
    Arena& arena = arena_of(world);
    arena.uses->clear();
    if (arena.holders[player_] == "rope") arena.holders[player_] = {};
    enter(world, Phase::waiting, longest_wait_);
    announce(world, "turn_end", why);
  }

  void announce(World& world, const char* kind, const char* detail) const {
    world.emit({.kind = kind,
                .subject = world.actor(player_).name,
                .other = teams_[team_].name,
                .detail = detail,
                .value = static_cast<double>(turns_),
                .place = world.actor(player_).position});
  }

  /// The name of something that has not come to rest, if there is one.
  static std::string_view restless(const World& world) {
    const Arena& arena = arena_of(world);
    const bool falls = world.settings().gravity > 0;
    for (const ActorId id : world.actors_by_name()) {
      const Actor& actor = world.actor(id);
      const bool flies = !actor.grounded && (falls || actor.velocity != Vec3::Zero());
      if (actor.alive() && (flies || !arena.holders[id].empty())) return actor.name;
    }
    for (const Projectile& thing : arena.projectiles) {
      const bool flies = !thing.resting && (falls || thing.motion.velocity != Vec2::Zero());
      if (flies || thing.explodes_on != kNever) return thing.name;
    }
    return {};
  }

  void explain(World& world) const {
    if (phase_ == Phase::over) return;
    const bool waits = phase_ > Phase::retreating;
    Decision decision{.subject = name(),
                      .other = waits ? std::string(restless(world)) : world.actor(player_).name,
                      .reason = phase_ == Phase::acting ? "acting" : "retreating",
                      .text = fmt::format("turn {} of team {}", turns_, teams_[team_].name)};
    if (waits) {
      decision.reason = decision.other.empty() ? "at_rest" : "waiting";
      decision.text += " is over, and the next starts when all is at rest";
    } else {
      decision.margin = world.clock().seconds(ends_on_ - world.tick());
      decision.unit = "s";
    }
    world.explain(std::move(decision));
  }

  // Crates.
  bool drop_crate(World& world) {
    constexpr int kTries = 64;  // To find a column with ground in it.
    if (random().uniform() >= crate_chance_) return false;
    Arena& arena = arena_of(world);
    for (int tried = 0; tried < kTries; ++tried) {
      const Vec2 place =
          Pixel{static_cast<int>(random().below(arena.terrain.width())), -1}.centre();
      if (!arena.terrain.cast(place, {0, arena.terrain.height()})) continue;
      crates_.push_back({arena.next_name("crate"), draw_contents()});
      arena.projectiles.push_back({.name = crates_.back().name,
                                   .kind = "crate",
                                   .motion = {place},
                                   .material = {.friction = limits::kMagnitude},
                                   .charge = crate_charge_,
                                   .trigger = Projectile::Trigger::blast});
      announce_crate(world, crates_.back(), "drop", crates_.back().name, place);
      return true;
    }
    return false;
  }

  /// Half are health. The rest hold a weapon that some team has a limited stock of.
  std::optional<std::size_t> draw_contents() {
    std::vector<std::size_t> limited;
    for (std::size_t i = 0; i < kWeapons.size(); ++i) {
      const auto limits_it = [&](const Team& team) { return team.stock.counts.at(i).has_value(); };
      if (std::ranges::any_of(teams_, limits_it)) limited.push_back(i);
    }
    if (limited.empty() || random().uniform() < 0.5) return std::nullopt;
    return limited[random().below(limited.size())];
  }

  void announce_crate(World& world, const Crate& crate, const char* what,
                      const std::string& subject, const Vec2& place) const {
    world.emit({.kind = "crate",
                .subject = subject,
                .other = std::string(crate.weapon ? kWeapons.at(*crate.weapon) : "health"),
                .detail = what,
                .value = crate.weapon ? 1 : crate_health_,
                .place = placed(place)});
  }

  void collect_crates(World& world) {
    std::vector<Projectile>& things = arena_of(world).projectiles;
    std::erase_if(crates_, [&](const Crate& crate) {
      const auto body = std::ranges::find(things, crate.name, &Projectile::name);
      if (body == things.end()) return true;
      for (const ActorId id : world.actors_by_name()) {
        const Actor& actor = world.actor(id);
        if (!actor.alive() || Rect::of(actor).distance_to(body->motion.place) > crate_reach_)
          continue;
        give(world, id, crate);
        announce_crate(world, crate, "collect", actor.name, body->motion.place);
        things.erase(body);
        return true;
      }
      return false;
    });
  }

  void give(World& world, ActorId id, const Crate& crate) {
    if (!crate.weapon) {
      world.actor(id).health += crate_health_;
      return;
    }
    for (Team& team : teams_) {
      std::optional<int>& stock = team.stock.counts.at(*crate.weapon);
      if (stock && std::ranges::count(team.members, id) > 0) ++*stock;
    }
  }

  double turn_time_ = 45;
  double retreat_ = 3;
  double longest_wait_ = 60;
  Ammunition ammunition_;
  std::vector<TeamParams> given_teams_;
  double crate_chance_ = 0;
  double crate_health_ = 25;
  double crate_reach_ = 6;
  Charge crate_charge_{.damage = 25, .radius = 30, .push = 150};

  std::vector<Team> teams_;
  std::vector<Crate> crates_;
  Phase phase_ = Phase::waiting;
  Tick ends_on_ = 0;
  std::size_t team_ = 0;
  ActorId player_ = kNobody;
  int turns_ = 0;
};

}  // namespace

MechanicType match_type() {
  return describe<Match>({
      .key = "match",
      .doc = "Teams take turns with one weapon each, until at most one team is left.",
      .scope = Scope::world,
      .presses = {{"skip_turn", "Ends the turn."}, {"concede", "Takes the team out of the match."}},
      .events = {{"turn", {}, "Turn number `value` began, for `subject` of the team `other`."},
                 {"turn_end",
                  {"retreated", "timeout", "skipped", "conceded", "died"},
                  "That turn's input ended."},
                 {"crate",
                  {"drop", "collect"},
                  "A crate appeared, or `subject` took it. It holds `value` of `other`."},
                 {"match_end", {"win", "draw"}, "The team `subject` won, after `value` turns."}},
      .weapons = {"crate"},
      .names = {"crate", "health"},
      // Turns go in the order of the file, and crates fall where the seed says.
      .exempt = {.mirroring = true, .moving = true, .actor_order = true},
  });
}

}  // namespace tickproof::pixel
