#include "sim/base/angles.hpp"
#include "sim/mechanics/melee/blade.hpp"
#include "sim/mechanics/melee/sector.hpp"
#include "sim/mechanics/melee/senses.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

using melee::hit_side;
using melee::Sector;

std::string level(const std::string& boxes = "") {
  return fmt::format("level = {{ box = [{}, {}] }}\n", kFloor, boxes);
}

std::string actor(const std::string& name, const Vec2& at, double yaw,
                  const std::string& rest = "") {
  return fmt::format("[[actor]]\nname = '{}'\nposition = [{}, {}, 28]\nyaw = {}\n{}\n", name,
                     at.x(), at.y(), yaw, rest);
}

std::string input(const std::string& name, const std::string& keys) {
  return fmt::format("[[input]]\nactor = '{}'\n{}\n", name, keys);
}

std::string press(const std::string& name, const std::string& what, double at = 0) {
  return input(name, fmt::format("press = '{}'\nat = {}", what, at));
}

std::string rate(int hertz) { return fmt::format("tick_rate={}", hertz); }

const std::string kArmed = "melee = { equipped = true }\n";
const std::string kWalks = "walk = {}\n";
const std::string kThrust = "a.melee.arc=[0, 0]";

/// `a` attacks `b`, who faces it from 60 away.
std::string pair(const std::string& rest = "", const std::string& boxes = "") {
  return level(boxes) + actor("a", {0, 0}, 0, kArmed + kWalks + "roll = {}") +
         actor("b", {60, 0}, 180, kWalks + "roll = {}") + press("a", "attack") + rest;
}

/// "detail@tick" for each event of a kind.
std::string story(const Played& run, std::string_view kind) {
  std::string text;
  for (const auto& event : run.all(kind)) {
    text += fmt::format("{}{}@{}", text.empty() ? "" : " ", event.detail, event.tick);
  }
  return text;
}

/// The first decision with this reason in the run.
Decision decided(const std::string& toml, const std::vector<std::string>& overrides,
                 const std::string& reason) {
  World world = world_from(toml, overrides);
  world.set_explaining(true);
  while (world.tick() < world.settings().last_tick()) {
    world.step();
    const auto found = std::ranges::find(world.decisions(), reason, &Decision::reason);
    if (found != world.decisions().end()) return *found;
  }
  throw std::runtime_error("nothing was decided as " + reason);
}

/// Fighters who stand still, as text that can be turned, mirrored and reordered.
struct Crowd {
  struct Fighter {
    Vec2 at, arc;
    double yaw, reach, blade;
  };
  std::vector<Fighter> fighters;

  Crowd() {
    for (int i = any_integer(3, 7); i > 0; --i) {
      // The small offsets keep shrunken inputs off exact boundaries.
      fighters.push_back({.at = {any_number(-90, 90) + 1.7 * i, any_number(-90, 90) + 0.3 * i * i},
                          .arc = {any_number(-200, 200), any_number(-200, 200)},
                          .yaw = any_number(-180, 180) + 0.123,
                          .reach = any_number(20, 150),
                          .blade = any_number(0, 12)});
    }
  }

  [[nodiscard]] std::string text(double turn = 0, double mirror = 1, bool reversed = false) const {
    std::string actors;
    for (std::size_t i = 0; i < fighters.size(); ++i) {
      const Fighter& one = fighters[i];
      const std::string entry =
          actor(fmt::format("f{}", i),
                one.at.x() * heading(turn) + mirror * one.at.y() * heading(turn + 90),
                mirror * one.yaw + turn,
                fmt::format("health = 1000\nmelee = {{ equipped = true, arc = [{}, {}], reach = "
                            "{}, blade = {} }}",
                            mirror * one.arc.x(), mirror * one.arc.y(), one.reach, one.blade));
      actors.insert(reversed ? 0 : actors.size(), entry);
    }
    return level() + actors;
  }
};

/// Each "attacker victim sector", with its angle.
std::map<std::string, double> blows(const Played& run, bool swap_sides = false) {
  std::map<std::string, double> found;
  for (const auto& event : run.all("hit_reaction")) {
    std::string sector = event.detail;
    if (swap_sides && (sector == "left" || sector == "right")) {
      sector = sector == "left" ? "right" : "left";
    }
    const std::string key = fmt::format("{} {} {}", event.other, event.subject, sector);
    ensure(found.emplace(key, std::abs(event.value)).second, "hit twice: " + key);
  }
  return found;
}

void ensure_same(const std::map<std::string, double>& a, const std::map<std::string, double>& b) {
  ensure(a.size() == b.size(), "the number of blows differs");
  for (const auto& [key, angle] : a) {
    ensure(b.contains(key) && std::abs(b.at(key) - angle) < 1e-6, key);
  }
}

/// The guard g at the origin faces +X, and p stands at `at` facing +Y.
std::string watch(const Vec2& at, const std::string& rest = "", const std::string& boxes = "") {
  return level(boxes) + actor("g", {0, 0}, 0, kWalks + "guard = {}\nteam = 'crown'") +
         actor("p", at, 90, kWalks) + rest;
}

std::string objective(const std::string& name, const std::string& kind, const std::string& rest) {
  return fmt::format("[[objective]]\nname = '{}'\nkind = '{}'\n{}\n", name, kind, rest);
}

/// p runs along +X at 300 units a second.
std::string runner(const std::string& objectives) {
  return level() + actor("p", {0, 0}, 0, kWalks) + input("p", "move = [1, 0]") + objectives;
}

std::string reach(const std::string& name, double x, const std::string& rest = "") {
  return objective(name, "reach",
                   fmt::format("actor = 'p'\nmin = [{0}, -9, 0]\nmax = [{0}, 9, 9]\n{1}", x, rest));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(hit_sectors)

BOOST_AUTO_TEST_CASE(each_boundary_belongs_to_the_sector_clockwise_of_it_at_any_yaw) {
  const std::map<double, Sector> wanted{
      {-135.001, Sector::back}, {-135, Sector::left},    {-45.001, Sector::left},
      {-45, Sector::front},     {44.999, Sector::front}, {45, Sector::right},
      {134.999, Sector::right}, {135, Sector::back},     {180, Sector::back}};
  for (int step = -100; step < 100; ++step) {
    const double yaw = step * 1.83;
    for (const auto& [angle, sector] : wanted) {
      const melee::HitSide side = hit_side(with_z(16 * heading(yaw - angle), 20), yaw);
      BOOST_CHECK(side.sector == sector);
      BOOST_CHECK_EQUAL(side.angle, angle);
    }
  }
}

BOOST_AUTO_TEST_CASE(height_counts_only_without_flattening) {
  for (const double yaw : {0.0, 33.0, -101.0}) {
    const Vec3 face = with_z(16 * heading(yaw), 25);
    BOOST_CHECK_EQUAL(hit_side(face, yaw).angle, 0);
    CHECK_NEAR(hit_side(face, yaw, false).angle, 57.380757, 1e-6);
    BOOST_CHECK_EQUAL(hit_side({0, 0, 28}, yaw).angle, 0);
    BOOST_CHECK_EQUAL(hit_side({0, 0, 28}, yaw, false).angle, 90);
    BOOST_CHECK_EQUAL(hit_side(Vec3::Zero(), yaw, false).angle, 0);
  }
}

BOOST_AUTO_TEST_CASE(equal_and_opposite_vectors_have_finite_angles) {
  BOOST_CHECK_EQUAL(hit_side({100, 100, 100}, 45).angle, 0);
  BOOST_CHECK_EQUAL(hit_side({-100, -100, -100}, 45).angle, 180);
  CHECK_NEAR(angle_between({1, 1, 1}, {100, 100, 100}), 0, 1e-12);
  CHECK_NEAR(angle_between({1, 1, 1}, {-100, -100, -100}), 180, 1e-12);
}

BOOST_AUTO_TEST_CASE(a_shot_along_the_diagonal_hits_only_the_one_in_front) {
  const Played run =
      play(actor("a", {0, 0}, 45, "autoaim = { width = 20, height = 20, eye = 0 }") +
               actor("b", {100, 100}, 45) + actor("c", {-100, -100}, 0) + press("a", "fire"),
           {"a.pitch=35.26438968275465", "b.position.z=128", "c.position.z=-72"});
  BOOST_CHECK_EQUAL(story(run, "hit_reaction"), "back@1");
  BOOST_CHECK_EQUAL(run.end("b").health, 90);
}

BOOST_AUTO_TEST_CASE(a_shot_from_inside_a_body_hits_it_at_once_unless_it_is_the_shooter) {
  const std::string scene =
      actor("a", {0, 0}, 0, "autoaim = { eye = 0 }") + actor("b", {200, 0}, 0);
  const Played third =
      play(scene + actor("c", {0, 0}, 0, "autoaim = { eye = 0 }") + press("c", "fire"));
  BOOST_CHECK_EQUAL(third.end("a").health, 90);
  BOOST_CHECK(third.hits.at(0).place == Vec3(0, 0, 28));
  BOOST_CHECK_EQUAL(third.hits.at(0).sector, "front");
  CHECK_NEAR(play(scene + press("a", "fire")).hits.at(0).place.x(), 184, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_stumble_goes_away_from_the_sector_by_the_knockback_at_every_rate) {
  for (const int hertz : {10, 17, 60, 144}) {
    for (const int yaw : {180, 90, 0, -90, 160}) {
      const Played run = play(pair(), {rate(hertz), kThrust, fmt::format("b.yaw={}", yaw)});
      const Vec2 way = yaw == 160 ? heading(-20) : Vec2(1, 0);
      CHECK_NEAR((flat(run.end("b").position) - Vec2(60, 0) - 64 * way).norm(), 0, 1e-9);
    }
  }
  CHECK_NEAR(play(pair(), {kThrust, "b.reaction.stagger=0"}).at("b", 20).position.x(), 124, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_stumble_stops_at_a_wall_and_overrides_the_stick) {
  const std::string wall = "{ min = [100, -99, 0], max = [110, 99, 99] }";
  CHECK_NEAR(play(pair("", wall), {kThrust}).end("b").position.x(), 84, 0.1);
  const Played run = play(pair(input("b", "move = [0, 1]\ntick = 20")), {kThrust});
  BOOST_CHECK_EQUAL(run.at("b", 43).position.y(), 0);
  CHECK_NEAR(run.at("b", 44).position.y(), -5, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_staggered_actor_cannot_roll_until_it_is_over) {
  const Played run = play(pair(press("b", "roll", 0.7) + press("b", "roll", 0.72)), {kThrust});
  BOOST_CHECK_EQUAL(story(run, "refused"), "busy@43");
  BOOST_CHECK_EQUAL(story(run, "roll"), "@44");
}

BOOST_AUTO_TEST_CASE(a_blow_from_the_very_centre_or_overhead_pushes_backward) {
  for (const char* place : {"a.position=[0, 0, 28]", "a.position=[0, 0, 60]"}) {
    const Played run = play(level() + actor("a", {0, 0}, 70, kArmed) + press("a", "attack") +
                                actor("b", {0, 0}, 0, "walk = { collide_with_actors = false }"),
                            {place, "a.melee.knockback=400"});
    BOOST_CHECK_EQUAL(story(run, "hit_reaction"), "front@19");
    CHECK_NEAR((run.end("b").position - Vec3(-400, 0, 28)).norm(), 0, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_shot_has_a_sector_but_stops_neither_walking_nor_shooting) {
  const Played run = play(level() + actor("a", {0, 0}, 0, "autoaim = {}") +
                          actor("b", {400, 0}, 180, kWalks + "autoaim = {}") + press("a", "fire") +
                          press("b", "fire", 0.1) + input("b", "move = [1, 0]"));
  BOOST_CHECK_EQUAL(story(run, "hit_reaction"), "front@1 front@7");
  CHECK_NEAR(run.end("b").position.x(), 100, 1e-9);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(melee_attacks)

BOOST_AUTO_TEST_CASE(one_blow_lands_at_the_same_angle_at_every_rate) {
  for (int hertz = 10; hertz <= 240; ++hertz) {
    const Played swing = play(pair(), {rate(hertz)});
    BOOST_REQUIRE_EQUAL(swing.hits.size(), 1);
    BOOST_CHECK_EQUAL(swing.hits[0].sector, "right");
    // The blade's side meets the body when 60 sin(blade's angle) = 16 + 5.
    CHECK_NEAR(swing.all("hit_reaction")[0].value, 69.51268488527733, 2e-9);
  }
  const Played thrust = play(pair(), {kThrust});
  BOOST_CHECK(thrust.hits.at(0).place == Vec3(44, 0, 28));
  BOOST_CHECK_EQUAL(story(thrust, "attack"), "windup@1 active@19 recovery@31");
}

BOOST_AUTO_TEST_CASE(phases_shorter_than_a_tick_still_strike) {
  for (const char* windup : {"a.melee.windup=0", "a.melee.windup=0.25"}) {
    for (const char* active : {"a.melee.active=0", "a.melee.active=0.02"}) {
      const Played run = play(pair(), {rate(10), windup, active, "a.melee.recovery=0"});
      BOOST_CHECK_EQUAL(run.hits.size(), 1);
      BOOST_CHECK_EQUAL(run.all("attack").size(), 3);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_edges_of_the_blade_count) {
  const auto hits = [](const std::vector<std::string>& changes) {
    return play(pair(), changes).hits.size();
  };
  BOOST_CHECK_EQUAL(hits({kThrust, "b.position.x=96"}), 1);
  BOOST_CHECK_EQUAL(hits({kThrust, "b.position.x=96.001"}), 0);
  BOOST_CHECK_EQUAL(hits({kThrust, "b.position.y=21"}), 1);
  BOOST_CHECK_EQUAL(hits({kThrust, "b.position.y=21.001"}), 0);
  for (const int hertz : {10, 13, 47, 60, 240}) {
    BOOST_CHECK_EQUAL(hits({rate(hertz), "a.melee.blade=0", "b.position.x=96"}), 1);
    BOOST_CHECK_EQUAL(hits({rate(hertz), "a.melee.blade=0", "b.position.x=96.001"}), 0);
  }
  BOOST_CHECK_EQUAL(hits({"gravity=0", "b.position.z=61"}), 1);
  BOOST_CHECK_EQUAL(hits({"gravity=0", "b.position.z=61.001"}), 0);
}

BOOST_AUTO_TEST_CASE(a_spin_hits_each_victim_once_a_swing) {
  const Played run =
      play(level() + actor("a", {0, 0}, 0, kArmed) + actor("b", {20, 0}, 0) +
               actor("c", {-10, 0}, 0) + press("a", "attack") + press("a", "attack", 1),
           {"duration=2", "a.melee.arc=[360, -360]", "a.melee.damage=10"});
  BOOST_CHECK_EQUAL(run.hits.size(), 4);
  for (const char* victim : {"b", "c"}) {
    BOOST_CHECK_EQUAL(run.at(victim, 60).health, 90);
    BOOST_CHECK_EQUAL(run.end(victim).health, 80);
  }
}

BOOST_AUTO_TEST_CASE(no_blow_goes_through_a_wall_but_one_goes_over_a_low_one) {
  BOOST_CHECK(play(pair("", "{ min = [30, -99, 0], max = [31, 99, 30] }")).hits.empty());
  BOOST_CHECK_EQUAL(play(pair("", "{ min = [30, -99, 0], max = [31, 99, 20] }")).hits.size(), 1);
}

BOOST_AUTO_TEST_CASE(a_swing_strikes_a_breakable_wall_once_where_its_tip_meets_it) {
  const std::string scene =
      level() + actor("a", {0, 0}, 0, kArmed) + press("a", "attack") +
      "[[breakable_wall]]\nname = 'door'\nmin = [48, -99, 0]\nmax = [52, 99, 99]\nparts = 1\n";
  for (const int hertz : {10, 47, 240}) {
    BOOST_CHECK(play(scene, {rate(hertz), "door.health=21"}).all("wall_broken").empty());
    const Played run = play(scene, {rate(hertz), "door.health=20"});
    CHECK_NEAR((run.all("wall_broken").at(0).place - Vec3(48, 64, 28)).norm(), 0, 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(allies_are_spared_only_on_request) {
  BOOST_CHECK_EQUAL(play(pair(), {"a.team=x", "b.team=x"}).hits.size(), 1);
  BOOST_CHECK(play(pair(), {"a.team=x", "b.team=x", "a.melee.friendly_fire=false"}).hits.empty());
}

BOOST_AUTO_TEST_CASE(what_crosses_the_blade_within_one_tick_is_hit) {
  const Played dash = play(pair(input("b", "move = [0, 1]\nat = 0.3\nuntil = 0.4")),
                           {rate(10), kThrust, "b.position.y=200", "b.walk.speed=4000"});
  BOOST_CHECK_EQUAL(story(dash, "hit_reaction"), "left@4");
  const Played whirl = play(pair(input("a", "turn = 3600\nat = 0.3\nuntil = 0.4")),
                            {rate(10), kThrust, "b.position.x=-60"});
  BOOST_CHECK_EQUAL(whirl.hits.size(), 1);
}

BOOST_AUTO_TEST_CASE(equipping_takes_its_time_and_toggles) {
  const Played run =
      play(pair(press("a", "equip") + press("a", "attack", 0.4) + press("a", "attack", 0.5) +
                press("a", "equip", 1) + press("a", "attack", 1.39) + press("a", "equip", 1.4) +
                press("a", "attack", 1.9)),
           {"a.melee.equipped=false", "duration=2"});
  BOOST_CHECK_EQUAL(story(run, "equip"), "on@31 off@115");
  BOOST_CHECK_EQUAL(story(run, "refused"), "unequipped@1 busy@25 busy@61 busy@84 unequipped@115");
  BOOST_CHECK_EQUAL(run.hits.size(), 1);
}

BOOST_AUTO_TEST_CASE(a_follow_up_cuts_the_recovery_and_a_late_press_starts_again) {
  const std::vector<std::string> combo{"duration=3", kThrust, "a.melee.knockback=0",
                                       "a.melee.combo=[{ damage = 7, windup = 0.1 }]"};
  const Played early = play(pair(press("a", "attack", 0.1) + press("a", "attack", 0.7)), combo);
  BOOST_CHECK_EQUAL(story(early, "attack"), "windup@1 active@19 windup@31 active@37 recovery@49");
  BOOST_CHECK_EQUAL(story(early, "refused"), "busy@43");
  BOOST_CHECK_EQUAL(early.end("b").health, 73);
  BOOST_CHECK_EQUAL(story(play(pair(press("a", "attack", 0.8)), combo), "hit_reaction"),
                    "front@19 front@55");
  BOOST_CHECK_EQUAL(play(pair(press("a", "attack", 0.9)), combo).end("b").health, 60);
}

BOOST_AUTO_TEST_CASE(a_combo_pressed_early_does_not_drift) {
  const Played run =
      play(pair(press("a", "attack", 0.1) + press("a", "attack", 0.6)),
           {rate(10), "duration=2", "a.melee.windup=0.21", "a.melee.combo=[{}, {}]"});
  // 0.21, 0.41, 0.62, 0.82, 1.03 and 1.23 s after tick 1.
  BOOST_CHECK_EQUAL(story(run, "attack"),
                    "windup@1 active@4 windup@6 active@8 windup@10 active@12 recovery@14");
}

BOOST_AUTO_TEST_CASE(two_who_kill_each_other_on_one_tick_both_die) {
  const Played run = play(level() + actor("a", {0, 0}, 0, kArmed + "health = 20") +
                          actor("b", {60, 0}, 180, kArmed + "health = 20") + press("*", "attack"));
  BOOST_CHECK_EQUAL(story(run, "death"), "killed@22 killed@22");
}

BOOST_AUTO_TEST_CASE(a_miss_is_explained_with_its_margin) {
  CHECK_NEAR(*decided(pair(), {"b.position.x=110", "a.melee.blade=0"}, "out_of_reach").margin, 14,
             1e-9);
  CHECK_NEAR(*decided(pair(), {"gravity=0", "b.position.z=71"}, "too_low").margin, 10, 1e-9);
  // Square to one side, the body is touched 20.487 degrees before the blade points at it.
  for (const char* side : {"b.position=[0, 60, 28]", "b.position=[0, -60, 28]"}) {
    CHECK_NEAR(*decided(pair(), {side}, "outside_arc").margin, 30 - 20.487315, 1e-5);
  }
  CHECK_NEAR(*decided(pair(), {}, "not_yet").margin, 50 - 20.487315, 1e-5);
  CHECK_NEAR(
      *decided(pair("", "{ min = [30, -99, 0], max = [31, 99, 99] }"), {kThrust}, "blocked").margin,
      14, 1e-3);
}

BOOST_AUTO_TEST_CASE(the_sweep_agrees_with_dense_sampling) {
  int touches = 0;
  for_random_inputs(400, [&] {
    const auto any_vector = [](double most) {
      return Vec3(any_number(-most, most), any_number(-most, most), any_number(-40, 40));
    };
    const melee::Blade blade{any_number(0, 120), any_number(0, 15)};
    const melee::Stroke stroke{Vec3::Zero(), any_vector(50), any_number(-180, 180),
                               any_number(-400, 400)};
    const melee::Body body{any_vector(100), any_vector(100), any_number(1, 30), any_number(1, 30)};
    const auto gap = [&](double fraction) {
      const Vec3 apart = body.centre_at(fraction) - stroke.hilt_at(fraction);
      const double along = flat(apart).dot(heading(stroke.yaw_at(fraction)));
      const double across = flat(apart).dot(heading(stroke.yaw_at(fraction) + 90));
      const Vec2 outside(std::max({-along, along - blade.reach, 0.0}),
                         std::max(std::abs(across) - blade.half_thickness, 0.0));
      return std::max(outside.norm() - body.radius,
                      std::abs(apart.z()) - body.half_height - blade.half_thickness);
    };
    const std::optional<melee::Touch> touch = melee::first_touch(blade, stroke, body);
    const double until = touch ? touch->fraction : 1;
    for (int i = 0; i < 1000 && until > 0; ++i) ensure(gap(until * i / 1000) > -1e-9, "skipped");
    if (!touch) return;
    ++touches;
    ensure(gap(until) < 2e-6, "it does not touch");
    ensure(flat(touch->offset).norm() < body.radius + 1e-9, "the place is off the body");
  });
  BOOST_CHECK_GT(touches, 50);
}

BOOST_AUTO_TEST_CASE(blows_survive_a_change_of_rate_a_turn_and_a_mirror) {
  std::size_t landed = 0;
  for_random_inputs(150, [&] {
    const Crowd crowd;
    const std::string attack = press("f0", "attack");
    const auto wanted = blows(play(crowd.text() + attack));
    landed += wanted.size();
    ensure_same(wanted, blows(play(crowd.text() + attack, {rate(any_integer(10, 240))})));
    ensure_same(wanted, blows(play(crowd.text(any_number(0, 360)) + attack)));
    ensure_same(wanted, blows(play(crowd.text(0, -1) + attack), true));
  });
  BOOST_CHECK_GT(landed, 100);
}

BOOST_AUTO_TEST_CASE(the_order_of_the_file_changes_nothing_in_a_brawl) {
  std::size_t landed = 0;
  for_random_inputs(40, [&] {
    const Crowd crowd;
    std::vector<std::string> changes{"duration=3"};
    for (std::size_t i = 0; i < crowd.fighters.size(); ++i) {
      changes.push_back(fmt::format("f{}.position.x={}", i, 40 * i));
    }
    const auto brawl = [&](bool reversed) {
      std::string text = crowd.text(0, 1, reversed);
      for (auto at = text.find("health"); at != std::string::npos; at = text.find("health", at)) {
        const std::string added = "walk = {}\nguard = { field_of_view = 360 }\n";
        text.insert(at, added);
        at += added.size() + 1;
      }
      return play(text, changes);
    };
    const Played one = brawl(false);
    const Played other = brawl(true);
    landed += one.hits.size();
    for (const char* kind : {"hit_reaction", "guard", "attack", "interrupted"}) {
      ensure(story(one, kind) == story(other, kind), kind);
    }
    for (const Actor& fighter : one.ticks.back()) {
      ensure(fighter.position == other.end(fighter.name).position, fighter.name);
    }
  });
  BOOST_CHECK_GT(landed, 100);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(roll)

const std::string kRoller = level() + actor("p", {0, 0}, 90, kWalks + kArmed + "roll = {}");

BOOST_AUTO_TEST_CASE(it_covers_its_distance_along_the_stick_at_any_rate) {
  for_random_inputs(100, [] {
    const double angle = any_number(-180, 180);
    const Vec2 stick = any_number(0.1, 1) * heading(angle);
    const Played run =
        play(kRoller + press("p", "roll") +
                 input("p", fmt::format("move = [{}, {}]\nuntil = 0.1", stick.x(), stick.y())),
             {rate(any_integer(10, 240)), fmt::format("p.roll.duration={}", any_number(0.1, 0.9))});
    ensure((flat(run.end("p").position) - 200 * heading(90 + angle)).norm() < 1e-9);
  });
  CHECK_NEAR(play(kRoller + press("p", "roll")).at("p", 36).position.y(), 200, 1e-9);
}

BOOST_AUTO_TEST_CASE(it_is_refused_while_busy_cooling_down_or_in_the_air) {
  const Played run =
      play(kRoller + press("p", "roll") + press("p", "attack", 0.5) + press("p", "roll", 0.59) +
               press("p", "roll", 0.79) + press("p", "roll", 0.8) + press("p", "jump", 1.4) +
               press("p", "roll", 1.6) + press("p", "attack", 2.5) + press("p", "roll", 2.9),
           {"duration=3"});
  BOOST_CHECK_EQUAL(story(run, "roll"), "@1 @49");
  BOOST_CHECK_EQUAL(story(run, "refused"), "busy@31 busy@36 cooldown@48 airborne@97 busy@175");
}

BOOST_AUTO_TEST_CASE(a_dodged_blow_is_spent_even_if_the_window_closes_on_the_blade) {
  const std::vector<std::string> changes{kThrust, "b.roll.distance=0", "a.melee.active=0.6"};
  const Played run = play(pair(press("b", "roll", 0.2)), changes);
  BOOST_CHECK_EQUAL(story(run, "dodged"), "melee@19");
  BOOST_CHECK(run.hits.empty());
  CHECK_NEAR(*decided(pair(press("b", "roll", 0.3)), changes, "before_window").margin, 0.05, 1e-12);
}

BOOST_AUTO_TEST_CASE(a_backward_window_is_an_error) {
  CHECK_CONTAINS(refusal_of(kRoller, {"p.roll.invulnerable=[0.4, 0.1]"}), "must not end before");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(guard)

const std::string kWall = "{ min = [100, -999, 0], max = [108, 999, 99] }";

BOOST_AUTO_TEST_CASE(it_sees_to_the_edge_of_its_field_and_range) {
  const auto notices = [](const std::string& toml, const std::vector<std::string>& changes = {}) {
    return !play(toml, changes).all("guard", "alert").empty();
  };
  BOOST_CHECK(notices(watch({300, 300})));
  BOOST_CHECK(!notices(watch({300, 300.01})));
  BOOST_CHECK(notices(watch({4000, 0})));
  BOOST_CHECK(!notices(watch({4000.01, 0})));
  BOOST_CHECK(!notices(watch({300, 0}), {"p.team=crown"}));
  BOOST_CHECK(!notices(watch({300, 0}, "", kWall)));
}

BOOST_AUTO_TEST_CASE(running_is_heard_behind_it_and_through_walls_and_sneaking_is_not) {
  for (const double x : {-300, 300}) {
    const auto heard = [&](const char* keys, const char* change = "p.yaw=77") {
      return story(play(watch({x, 0}, input("p", keys), kWall), {change}), "guard");
    };
    BOOST_CHECK_EQUAL(heard("move = [0.5, 0]"), "");
    BOOST_CHECK_EQUAL(heard("move = [0.51, 0]").substr(0, 15), "alert@1 chase@2");
    BOOST_CHECK_EQUAL(heard("move = [0.5, 0]", "p.walk.speed=500"), "");
    BOOST_CHECK_EQUAL(heard("move = [1, 0]", "g.guard.hearing=299"), "");
  }
  const std::string sneak = watch({-300, 0}, input("p", "move = [0.4, 0]"));
  CHECK_NEAR(*decided(sneak, {}, "quiet").margin, 30, 1e-9);
  CHECK_NEAR(*decided(watch({0, 300}), {}, "outside_field").margin, 45, 1e-9);
}

BOOST_AUTO_TEST_CASE(beyond_combat_range_it_only_turns_by_the_short_way) {
  const Played run = play(watch(2000 * heading(-179)),
                          {"g.yaw=179", "g.guard.field_of_view=10", "g.guard.turn_speed=60"});
  BOOST_CHECK_EQUAL(story(run, "guard"), "alert@1");
  CHECK_NEAR(std::abs(run.at("g", 2).yaw), 180, 1e-9);
  CHECK_NEAR(run.at("g", 3).yaw, -179, 1e-9);
  BOOST_CHECK(flat(run.end("g").position) == Vec2::Zero());
}

BOOST_AUTO_TEST_CASE(it_chases_draws_and_attacks) {
  const std::string scene = level() + actor("g", {0, 0}, 0, kWalks + "guard = {}\nmelee = {}") +
                            actor("p", {380, 0}, 0, "health = 20");
  const Played run = play(scene, {"duration=6"});
  // It acts on the tick after it decides. 300 units take 60 ticks; drawing takes 30, the windup
  // 18, and the arc 4 to reach the body.
  BOOST_CHECK_EQUAL(story(run, "equip"), "on@93");
  BOOST_CHECK_EQUAL(story(run, "death"), "killed@115");
  BOOST_CHECK_EQUAL(story(run, "guard"), "alert@1 chase@2 attack@62 search@116 patrol@296");
}

BOOST_AUTO_TEST_CASE(it_takes_the_nearest_and_keeps_it) {
  const Played run = play(
      watch({2000, 0}, actor("far", {2100, 100}, 180, kWalks) + input("far", "move = [1, 0]")));
  BOOST_REQUIRE_EQUAL(run.all("guard").size(), 1);
  BOOST_CHECK_EQUAL(run.all("guard")[0].other, "p");
}

BOOST_AUTO_TEST_CASE(a_blow_from_behind_makes_it_look) {
  const Played run = play(watch({-60, 0}, kArmed + press("p", "attack")), {"p.yaw=0"});
  BOOST_CHECK_EQUAL(story(run, "guard").substr(0, 15), "search@22 alert");
}

BOOST_AUTO_TEST_CASE(a_lap_of_its_patrol_takes_as_long_at_every_rate) {
  for (const int hertz : {10, 37, 60, 144}) {
    const Played run =
        play(watch({-3000, 0}), {rate(hertz), "duration=4", "p.team=crown",
                                 "g.guard.patrol=[[101, 0], [101, 101, 28], [0, 101], [0, 0]]"});
    CHECK_NEAR((flat(run.end("g").position) - Vec2(480 - 404, 0)).norm(), 0, 1e-6);
  }
  CHECK_CONTAINS(refusal_of(watch({99, 0}), {"g.guard.patrol=[[1]]"}), "each [x, y] or [x, y, z]");
}

BOOST_AUTO_TEST_CASE(its_search_region_holds_all_that_it_could_notice) {
  for_random_inputs(2000, [] {
    const melee::Senses senses{any_number(0, 500), any_number(0, 360), any_number(0, 200)};
    const double yaw = any_number(-180, 180);
    const melee::Presence other{
        with_z(any_number(0, 500) * heading(any_number(0, 360)), any_number(-99, 99)), 300, 300};
    ensure(melee::noticeable_region(senses, Vec3::Zero(), yaw).contains(other.offset) ||
           (melee::look(senses, yaw, other).outcome != melee::View::in_view &&
            melee::listen(senses, other).outcome != melee::Noise::heard));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(objectives)

BOOST_AUTO_TEST_CASE(a_thin_region_and_a_small_item_are_met_at_any_speed_and_rate) {
  for_random_inputs(100, [] {
    const int hertz = any_integer(10, 240);
    const double speed = any_number(300, 3000);
    const Played run = play(
        runner(reach("line", 216.3) +
               objective("coin", "collect", "actor = 'p'\nitems = [[101.3, 0, 28]]\nradius = 1")),
        {rate(hertz), fmt::format("p.walk.speed={}", speed)});
    ensure(run.all("collect").at(0).tick == Tick(std::ceil(100.3 / speed * hertz)));
    ensure(run.all("level", "complete").at(0).tick == Tick(std::ceil(200.3 / speed * hertz)));
  });
}

BOOST_AUTO_TEST_CASE(one_that_waits_cannot_be_done_early) {
  const Played run = play(runner(reach("near", 66, "after = 'far'") + reach("far", 216)));
  BOOST_CHECK_EQUAL(story(run, "objective"), "complete@40");
  BOOST_CHECK_EQUAL(story(run, "level"), "");
}

BOOST_AUTO_TEST_CASE(a_chain_ends_on_one_tick_whatever_its_names_and_timers_start_when_opened) {
  const Played run =
      play(runner(reach("z", 66) + reach("m", 66, "after = ['z']") +
                  objective("a", "survive", "actor = 'p'\nduration = 0.5\nafter = ['m', 'z']")));
  BOOST_CHECK_EQUAL(story(run, "objective"), "complete@10 complete@10 complete@40");
  BOOST_CHECK_EQUAL(story(run, "level"), "complete@40");
}

BOOST_AUTO_TEST_CASE(a_death_completes_defeat_and_fails_what_the_dead_had_to_do) {
  const std::string goals =
      objective("win", "defeat", "targets = ['b']") +
      objective("live", "survive", "actor = 'b'\nduration = 0.9\noptional = true");
  const Played run = play(pair(goals), {kThrust, "b.health=20"});
  BOOST_CHECK_EQUAL(story(run, "objective"), "failed@19 complete@19");
  BOOST_CHECK_EQUAL(story(run, "level"), "complete@19");
  BOOST_CHECK_EQUAL(
      story(play(pair(goals), {kThrust, "b.health=20", "live.optional=false"}), "level"),
      "failed@19");
}

BOOST_AUTO_TEST_CASE(being_watched_fails_unseen_even_if_it_began_earlier) {
  const std::string goals =
      objective("wait", "survive", "actor = 'p'\nduration = 0.5") +
      objective("hide", "unseen", "actor = 'p'\nduration = 0.2\nafter = 'wait'");
  BOOST_CHECK_EQUAL(story(play(watch({2000, 0}, goals)), "level"), "failed@30");
  BOOST_CHECK_EQUAL(story(play(watch({-2000, 0}, goals)), "level"), "complete@42");
}

BOOST_AUTO_TEST_CASE(one_that_could_never_be_done_is_an_error) {
  const auto error = [](const std::string& goals) { return refusal_of(runner(goals)); };
  CHECK_CONTAINS(error(reach("a", 9, "after = 'b'") + reach("b", 9, "after = 'a'")), "for itself");
  CHECK_CONTAINS(error(reach("gate", 9, "after = 'gaet'")), "did you mean 'gate'");
  CHECK_CONTAINS(error(reach("a", 9, "after = 3")), "must be a name");
  CHECK_CONTAINS(error(reach("a", 9, "duration = 3")), "'duration' does not apply");
  CHECK_CONTAINS(error(objective("a", "survive", "actor = 'p'")), "'duration' is missing");
  CHECK_CONTAINS(error(objective("a", "defeat", "targets = 'x*'")), "is no actor");
  CHECK_CONTAINS(error(objective("a", "defeat", "targets = 'p'\ncount = 2")), "more than the 1");
  CHECK_CONTAINS(error(objective("a", "unseen", "actor = 'p'") + reach("b", 9, "after = 'a'")),
                 "lasts until the level ends");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
