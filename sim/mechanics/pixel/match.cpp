// `[match]`: whose turn it is, and who has won.
#include <fmt/core.h>

#include "sim/mechanics/pixel/crates.hpp"
#include "sim/mechanics/pixel/family.hpp"

namespace tickproof::pixel {
namespace {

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
    crates_.declare(fields);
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
    return teams_[team_].stock.forbids(uses(world), input);
  }

  Refusal press(World& world, const Press& press) override {
    teams_[team_].conceded = press.name == "concede";
    end_turn(world, teams_[team_].conceded ? "conceded" : "skipped");
    return {};
  }

  void react(World& world) override {
    for (const Crates::Find& find : crates_.collect(world)) stock_up(find);
    if (world.explaining()) explain(world);
    if (phase_ == Phase::acting && is_used_up(uses(world)))
      enter(world, Phase::retreating, retreat_);
    const bool is_time = world.tick() >= ends_on_;
    if (phase_ <= Phase::retreating) {
      if (!world.actor(player_).alive()) {
        end_turn(world, "died");
      } else if (is_time) {
        end_turn(world, phase_ == Phase::acting ? "timeout" : "retreated");
      }
    } else if (phase_ != Phase::over && (is_time || restless(world).empty())) {
      if (end_if_decided(world)) return;
      if (phase_ == Phase::waiting && crates_.drop(world, random(), scarce_weapons())) {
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
      team->stock.replace_with(given.ammunition);
    }
  }

  static const std::vector<Use>& uses(const World& world) { return *arena_of(world).uses; }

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
    teams_[team_].stock.spend(uses(world));
    Arena& arena = arena_of(world);
    arena.uses->clear();
    if (arena.holds[player_].hands_free) arena.holds[player_] = {};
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
      if (actor.alive() && (flies || !arena.holds[id].weapon.empty())) return actor.name;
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

  /// The weapons worth a crate: those that some team has a limited stock of.
  [[nodiscard]] std::vector<WeaponId> scarce_weapons() const {
    std::vector<WeaponId> scarce;
    for (WeaponId id = 0; id < kWeapons.size(); ++id) {
      const auto limits_it = [&](const Team& team) { return team.stock.counts.at(id).has_value(); };
      if (std::ranges::any_of(teams_, limits_it)) scarce.push_back(id);
    }
    return scarce;
  }

  void stock_up(const Crates::Find& find) {
    for (Team& team : teams_) {
      std::optional<int>& count = team.stock.counts.at(find.weapon);
      if (count && std::ranges::count(team.members, find.finder) > 0) ++*count;
    }
  }

  double turn_time_ = 45;
  double retreat_ = 3;
  double longest_wait_ = 60;
  Ammunition ammunition_;
  std::vector<TeamParams> given_teams_;
  Crates crates_;

  std::vector<Team> teams_;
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
                 {"match_end", {"win", "draw"}, "The team `subject` won, after `value` turns."},
                 {"refused",
                  {"out_of_turn", "weapon_used", "no_ammunition", "match_over"},
                  "The match does not allow the press."}},
      .weapons = {"crate"},
      .names = {"crate", "health"},
      // Turns go in the order of the file, and crates fall where the seed says.
      .exempt = {.mirroring = true, .moving = true, .actor_order = true},
  });
}

}  // namespace tickproof::pixel
