#include "sim/mechanics/pixel/ammunition.hpp"
#include "sim/mechanics/pixel/rope_line.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

using pixel::arena_of;
using pixel::Motion;

const std::string kGround = "{ min = [0, 200], max = [640, 400] },";

std::string worm(const std::string& name, int x, int y = 199, const std::string& rest = "") {
  return fmt::format("[[actor]]\nname = '{}'\nposition = [{}, {}]\npixel_walk = {{}}\n{}\n", name,
                     x, y, rest);
}

/// A map of 640 by 400.
std::string scene(double duration, const std::string& rects, const std::string& rest) {
  return fmt::format(
      "world = 'pixel'\nduration = {}\nterrain = {{ size = [640, 400], rect = [{}] }}\n{}",
      duration, rects, rest);
}

/// `keys` are parted by semicolons.
std::string input(const std::string& actor, std::string keys) {
  std::ranges::replace(keys, ';', '\n');
  return fmt::format("[[input]]\nactor = '{}'\n{}\n", actor, keys);
}

std::string press(const std::string& name, const std::string& keys = "") {
  return input("w", fmt::format("press = '{}'; {}", name, keys));
}

std::string rate(int hertz) { return fmt::format("tick_rate={}", hertz); }

/// The oldest projectile on each tick from 1, for as long as there is one.
std::vector<pixel::Projectile> flight_in(const std::string& toml,
                                         const std::vector<std::string>& overrides = {}) {
  World world = world_from(toml, overrides);
  std::vector<pixel::Projectile> flight;
  for (world.step(); world.tick() <= world.settings().last_tick(); world.step()) {
    BOOST_REQUIRE_EQUAL(world.broken_invariant(), "");
    if (arena_of(world).projectiles.empty()) break;
    flight.push_back(arena_of(world).projectiles.front());
  }
  return flight;
}

double energy(const Motion& motion, double gravity = 600) {
  return motion.velocity.squaredNorm() / 2 - gravity * motion.place.y();
}
double energy(const Actor& actor) { return energy({flat(actor.position), flat(actor.velocity)}); }

std::string details(const Played& run, std::string_view kind) {
  std::string all;
  for (const Event& event : run.all(kind)) all += (all.empty() ? "" : " ") + event.detail;
  return all;
}

/// Rough ground with caves, and floating rocks.
std::string any_terrain() {
  std::string discs;
  for (int disc = 0; disc < 8; ++disc) {
    const int x = any_integer(0, 400);
    const int y = any_integer(0, 150);
    discs += fmt::format("{{ centre = [{}, {}], radius = {} }},", x, y, any_integer(0, 20));
  }
  const int hertz = std::array{10, 50, 50, 120}.at(any_integer(0, 3));
  return fmt::format(R"(world = 'pixel'
    tick_rate = {}
    duration = 5
    terrain = {{ size = [400, 300], generate = {{ seed = {}, ground = 0.4, wavelength = 64, caves = 4 }}, rect = [{{ min = [0, 299], max = [400, 300] }}], disc = [{}] }}
    )",
                     hertz, any_integer(0, 1000), discs);
}

std::string any_worm(const std::string& name) {
  return worm(name, any_integer(20, 380), 100, "fall = { start_on_ground = true }\nhealth = 300");
}

std::string any_input(const std::string& actor) {
  const double at = any_number(0, 4);
  const std::string when = fmt::format("may_refuse = true; at = {};", at);
  const int x = any_integer(0, 400);
  const std::string target = fmt::format("target = [{}, {}];", x, any_integer(0, 300));
  const int kind = any_integer(0, 13);
  if (kind == 0) return input(actor, when + target + "press = 'airstrike'");
  if (kind == 1) return input(actor, when + "press = 'release'");
  if (kind == 2) {
    return input(actor, fmt::format("{}{}press = 'girder'; angle = {}", when, target,
                                    45 * any_integer(0, 3)));
  }
  if (kind <= 4) {
    const int forward = any_integer(-1, 1);
    return input(actor, fmt::format("{}move = [{}, {}]", when, forward, any_integer(-1, 1)));
  }
  const std::array names{"grenade", "dynamite",   "mine",     "shotgun", "shovel",
                         "rope",    "fire_punch", "kamikaze", "rope"};
  return input(actor, fmt::format("{}press = '{}'; angle = {}; {}", when, names.at(kind - 5),
                                  15 * any_integer(0, 24), kind <= 7 ? "fuse = 1" : ""));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pixel_world)

BOOST_AUTO_TEST_CASE(walking_covers_the_same_ground_at_every_rate) {
  for (const int hertz : {7, 30, 50, 144}) {
    const Played run =
        play(scene(2, kGround, worm("w", 300) + input("w", "move = [-1, 0]")), {rate(hertz)});
    BOOST_CHECK_EQUAL(run.end("w").position, Vec3(200.5, 199.5, 0));
    BOOST_CHECK_EQUAL(run.end("w").yaw, 180);
  }
}

BOOST_AUTO_TEST_CASE(mirrored_terrain_gives_the_mirrored_path) {
  for_random_inputs(15, [] {
    std::array<std::string, 2> rects{kGround, kGround};
    for (int rect = 0; rect < 25; ++rect) {
      const int x = any_integer(105, 250);
      const int end = x + any_integer(1, 20);
      const int y = any_integer(192, 206);
      const int bottom = y + any_integer(1, 9);
      const bool solid = any_integer(0, 1) == 1;
      const char* text = "{{ min = [{}, {}], max = [{}, {}], solid = {} }},";
      rects[0] += fmt::format(fmt::runtime(text), x, y, end, bottom, solid);
      rects[1] += fmt::format(fmt::runtime(text), 640 - end, y, 640 - x, bottom, solid);
    }
    const Played right = play(scene(4, rects[0], worm("w", 100) + input("w", "move = [1, 0]")));
    const Played left = play(scene(4, rects[1], worm("w", 539) + input("w", "move = [-1, 0]")));
    for (Tick tick = 0; tick <= right.last_tick(); ++tick) {
      const Vec3& place = right.at("w", tick).position;
      ensure(left.at("w", tick).position == Vec3(640 - place.x(), place.y(), 0));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_fall_is_a_parabola_that_hurts_beyond_80_pixels_and_drowns_off_the_map) {
  for (const int hertz : {10, 50, 200}) {
    const Played run =
        play(scene(2, kGround, worm("safe", 10, 119) + worm("hurt", 30, 99) + worm("wet", -5)),
             {rate(hertz)});
    CHECK_NEAR(run.at("hurt", hertz / 2).position.y(), 99.5 + 300 * 0.25, 1e-9);
    BOOST_CHECK_EQUAL(run.end("safe").health, 100);
    BOOST_CHECK_EQUAL(run.end("hurt").health, 100 - 20 * 0.25);
    BOOST_CHECK_EQUAL(details(run, "death"), "drowned");
  }
}

BOOST_AUTO_TEST_CASE(a_blast_hurts_by_the_distance_to_the_box_and_throws_straight_up_from_within) {
  const Played run = play(scene(0.1, kGround,
                                worm("w", 100) + worm("near", 129) + worm("far", 153) +
                                    press("grenade", "power = 0; fuse = 0")),
                          {"gravity=0"});
  BOOST_CHECK_EQUAL(run.end("w").health, 50);
  BOOST_CHECK_EQUAL(run.at("w", 1).velocity, Vec3(0, -300, 0));
  CHECK_NEAR(run.end("near").health, 100 - 50 * (1 - 24.5 / 48), 1e-12);
  BOOST_CHECK_GT(run.at("near", 1).velocity.x(), 0);
  BOOST_CHECK_EQUAL(run.end("far").health, 100);
}

BOOST_AUTO_TEST_CASE(a_blast_throws_a_resting_grenade) {
  const auto flight =
      flight_in(scene(1.5, kGround,
                      worm("w", 100) + worm("v", 130) + press("grenade", "power = 0") +
                          input("v", "at = 1.2; press = 'grenade'; power = 0; fuse = 0")));
  BOOST_CHECK(flight.at(58).resting);
  const double distance = std::sqrt(30 * 30 + 8 * 8);
  CHECK_NEAR(flight.at(60).motion.velocity.x(), -300 * (1 - distance / 48) * 30 / distance, 0.5);
  BOOST_CHECK_LT(flight.back().motion.place.x(), 100);
}

BOOST_AUTO_TEST_CASE(two_who_shoot_each_other_on_one_tick_both_land) {
  const Played run =
      play(scene(0.1, kGround,
                 worm("w", 100, 199, "health = 25") + worm("v", 300, 199, "health = 25") +
                     press("shotgun", "angle = 0") + input("v", "press = 'shotgun'; angle = 180")));
  BOOST_CHECK_EQUAL(details(run, "death"), "killed killed");
  BOOST_CHECK_EQUAL(run.all("explosion").at(0).value, run.all("explosion").at(1).value);
}

BOOST_AUTO_TEST_CASE(a_grenade_explodes_three_seconds_after_its_tick) {
  for (const int hertz : {10, 50, 60}) {
    const Played run =
        play(scene(4, kGround, worm("w", 100) + press("grenade", "angle = 80; power = 0.4")),
             {rate(hertz)});
    BOOST_CHECK_EQUAL(run.all("explosion").at(0).tick, 1 + 3 * hertz);
  }
}

BOOST_AUTO_TEST_CASE(an_elastic_grenade_never_climbs_and_a_soft_one_comes_to_rest) {
  const std::string drop =
      scene(60, kGround, worm("w", 100, 107) + press("grenade", "power = 0; fuse = 100"));
  const auto peaks_of = [](const std::vector<pixel::Projectile>& flight) {
    std::vector<double> peaks;
    for (std::size_t i = 1; i + 1 < flight.size(); ++i) {
      const auto height = [&](std::size_t tick) { return 200 - flight[tick].motion.place.y(); };
      if (height(i) > height(i - 1) && height(i) >= height(i + 1)) peaks.push_back(height(i));
    }
    return peaks;
  };
  const auto elastic = peaks_of(flight_in(drop, {"gravity=500", "weapons.grenade.bounce=1"}));
  BOOST_CHECK_GT(elastic.size(), 40);
  BOOST_CHECK_LE(std::ranges::max(elastic), 100);
  BOOST_CHECK_GT(std::ranges::min(elastic), 99.9);
  const auto soft = flight_in(drop, {"gravity=500"});
  CHECK_NEAR(peaks_of(soft).at(0), 25, 0.05);
  CHECK_NEAR(peaks_of(soft).at(1), 6.25, 0.05);
  BOOST_CHECK(soft.back().resting);
}

BOOST_AUTO_TEST_CASE(a_grenade_bounces_off_the_local_normal) {
  const Settings still = scenario_from(scene(1, "", ""), {"gravity=0"}).setup.settings;
  const auto after_ticks = [&](const Terrain& terrain, Motion motion, int bounces_wanted) {
    int bounces = 0;
    for (int tick = 0; tick < 20; ++tick) {
      bounces += fly(terrain, pixel::Air(still), {.bounce = 0.5}, motion) ? 1 : 0;
    }
    BOOST_CHECK_EQUAL(bounces, bounces_wanted);
    return motion;
  };
  Terrain level(400, 400);
  level.paint(Stencil::rectangle({0, 200}, {399, 200}), {}, true);
  const Motion skimmed = after_ticks(level, {{10, 197}, {300, 30}}, 1);
  CHECK_NEAR((skimmed.velocity - Vec2(300, -15)).norm(), 0, 1e-9);
  CHECK_NEAR((skimmed.place - Vec2(130, 195.5)).norm(), 0, 1e-4);

  Terrain slope(400, 400);
  for (int x = 0; x < 400; ++x) slope.paint(Stencil::rectangle({x, 399 - x}, {x, 399}), {}, true);
  CHECK_NEAR((after_ticks(slope, {{150, 200.5}, {300, 0}}, 1).velocity - Vec2(75, -225)).norm(), 0,
             1e-9);
}

BOOST_AUTO_TEST_CASE(a_grenade_on_any_terrain_never_gains_energy_and_rests_only_on_ground) {
  for_random_inputs(40, [] {
    std::string toml = any_terrain();
    toml += any_worm("w");
    const int angle = any_integer(0, 360);
    toml += press("grenade",
                  fmt::format("fuse = 99; angle = {}; power = {}", angle, any_number(0, 0.6)));
    World world = world_from(toml);
    const pixel::Arena& arena = arena_of(world);
    double before = kInfinity;
    for (world.step(); !arena.projectiles.empty(); world.step()) {
      const pixel::Projectile& grenade = arena.projectiles.front();
      ensure(world.broken_invariant().empty(), toml);
      ensure(energy(grenade.motion) <= before + 1e-6, "it gained energy: " + toml);
      ensure(world.clock().seconds(world.tick()) < 20, "it never came to rest: " + toml);
      before = energy(grenade.motion);
      if (!grenade.resting) continue;
      ensure(pixel::has_floor(arena.terrain, Pixel::at(grenade.motion.place)), toml);
      break;
    }
  });
}

BOOST_AUTO_TEST_CASE(dynamite_lands_within_a_few_pixels_or_falls_off_a_ledge) {
  const std::string toml = worm("w", 100) + press("dynamite", "angle = 0");
  const Motion flat_end = flight_in(scene(2, kGround, toml)).back().motion;
  CHECK_NEAR(flat_end.place.x(), 100.5 + 16 * std::sqrt(2 * 8 / 600.0), 0.6);
  CHECK_NEAR(flat_end.place.y(), 200, 1e-3);
  const std::string ledge =
      "{ min = [0, 200], max = [102, 400] }, { min = [0, 300], max = [640, 400] }";
  CHECK_NEAR(flight_in(scene(2, ledge, toml)).back().motion.place.y(), 300, 1e-3);
}

BOOST_AUTO_TEST_CASE(an_airstrike_aimed_for_gravity_and_wind_lands_on_its_target) {
  for_random_inputs(40, [] {
    const double wind = any_number(-300, 300);
    const double side = any_integer(0, 1) == 0 ? 1 : -1;
    const std::string hertz = rate(any_integer(5, 120));
    const auto landing = [&](const std::string& aim, const std::string& integrator) {
      const std::string call =
          fmt::format("target = [320, 200]; from = '{}'", side > 0 ? "left" : "right");
      const Played run = play(scene(1.5, kGround, worm("w", 2) + press("airstrike", call)),
                              {fmt::format("wind={}", wind), hertz, "max_speed=50",
                               "weapons.airstrike.aim=" + aim, "integrator=" + integrator});
      const auto blasts = run.all("explosion");
      ensure(blasts.size() == 7 && blasts[3].other == "airstrike#4");
      return blasts[3].place.x() - 320;
    };
    ensure(std::abs(landing("exact", "exact")) < 0.1);
    ensure(std::abs(landing("bisect", "exact")) <= 0.5);
    ensure(std::abs(landing("bisect", "semi_implicit_euler")) <= 0.5);
    const double down = 200 / std::sqrt(1.25);
    const double time = (std::sqrt(down * down + 2 * 600 * 232) - down) / 600;
    const double miss = side * (down / 2 * time - 116) + wind * time * time / 2;
    ensure(std::abs(landing("straight", "exact") - miss) < 0.1);
  });
}

BOOST_AUTO_TEST_CASE(a_shovel_digs_80_pixels_down_without_falling_and_stops_in_open_air) {
  const std::string dig = worm("w", 100) + press("shovel", "angle = -90");
  std::vector<double> totals;
  for (const int hertz : {10, 50, 144}) {
    const Played run = play(scene(2, kGround, dig), {rate(hertz)});
    CHECK_NEAR(run.at("w", hertz).position.y(), 239.5, 1e-9);
    CHECK_NEAR(run.end("w").position.y(), 279.5, 1e-9);
    BOOST_CHECK(run.all("fall").empty());
    totals.push_back(0);
    for (const Event& event : run.all("dig")) totals.back() += event.value;
    BOOST_CHECK_EQUAL(totals.back(), totals.front());
  }
  const Played thin = play(scene(2, "{ min = [0, 200], max = [640, 210] }", dig));
  BOOST_CHECK_EQUAL(details(thin, "shovel"), "no_ground");
  BOOST_CHECK_EQUAL(details(thin, "death"), "drowned");
}

BOOST_AUTO_TEST_CASE(a_girder_is_placed_or_refused_by_its_own_pixels) {
  const auto outcome = [](const std::string& keys) {
    const std::string speck = "{ min = [178, 128], max = [180, 130] }";
    const Played run = play(scene(0.1, kGround + speck, worm("w", 100) + press("girder", keys)));
    return run.all("girder").empty() ? details(run, "refused")
                                     : fmt::format("{}", run.all("girder")[0].value);
  };
  BOOST_CHECK_EQUAL(outcome("target = [200, 196]"), "512");
  BOOST_CHECK_EQUAL(outcome("target = [200, 197]"), "overlaps_terrain");
  BOOST_CHECK_EQUAL(outcome("target = [200, 168]; angle = 90"), "512");
  // Six diagonals of 45 pixels, and five of 46.
  BOOST_CHECK_EQUAL(outcome("target = [200, 150]; angle = 45"), "500");
  BOOST_CHECK_EQUAL(outcome("target = [200, 150]; angle = 135"), "overlaps_terrain");
  BOOST_CHECK_EQUAL(outcome("target = [136, 190]"), "overlaps_actor");
  BOOST_CHECK_EQUAL(outcome("target = [137, 190]"), "512");
  BOOST_CHECK_EQUAL(outcome("target = [301, 192]"), "out_of_range");
  CHECK_CONTAINS(
      refusal_of(scene(1, kGround, worm("w", 9) + press("girder", "target = [1, 1]; angle = 30"))),
      "must be 0, 45, 90 or 135");
}

BOOST_AUTO_TEST_CASE(a_dropped_mine_arms_and_then_burns_its_fuse) {
  const Played run = play(scene(6, kGround, worm("w", 100) + press("mine")));
  BOOST_CHECK_EQUAL(run.all("mine", "triggered").at(0).tick, 101);
  BOOST_CHECK_EQUAL(run.all("explosion").at(0).tick, 251);
}

BOOST_AUTO_TEST_CASE(a_punch_and_a_kamikaze_hit_each_victim_once_at_every_rate) {
  for (const int hertz : {5, 50, 240}) {
    const Played punch =
        play(scene(0.4, kGround,
                   worm("w", 100) + worm("v", 112) + worm("behind", 88) + press("fire_punch")),
             {rate(hertz)});
    BOOST_CHECK_EQUAL(punch.hits.size(), 1);
    BOOST_CHECK_EQUAL(punch.end("v").health, 70);
    BOOST_CHECK_EQUAL(punch.all("fire_punch", "done").at(0).place.y(), 159.5);
    const Played flight = play(
        scene(0.6, kGround, worm("w", 100) + worm("a", 150) + worm("b", 180) + press("kamikaze")),
        {rate(hertz)});
    BOOST_CHECK_EQUAL(flight.hits.size(), 2);
    BOOST_CHECK_EQUAL(flight.all("explosion").at(0).place, Vec3(300.5, 192, 0));
    BOOST_CHECK_EQUAL(details(flight, "death"), "kamikaze");
  }
}

BOOST_AUTO_TEST_CASE(a_fast_hook_holds_in_terrain_one_pixel_thick) {
  const Played run = play(scene(1, "{ min = [0, 100], max = [640, 101] }",
                                worm("w", 50, 200) + press("rope", "angle = 90")),
                          {"gravity=0"});
  BOOST_CHECK_EQUAL(run.all("rope", "attached").at(0).tick, 4);
  BOOST_CHECK_EQUAL(run.all("rope", "attached").at(0).place, Vec3(50.5, 100.5, 0));
}

BOOST_AUTO_TEST_CASE(a_small_swing_has_a_pendulums_period) {
  for (const auto& [hertz, y] : {std::pair(50, 300), {50, 60}, {20, 150}, {500, 150}}) {
    const Played run = play(scene(12, "{ min = [0, 0], max = [640, 10] }",
                                  worm("w", 300, y) + press("rope", "angle = 84")),
                            {rate(hertz), "weapons.rope.speed=100000"});
    const Event hooked = run.all("rope", "attached").at(0);
    std::vector<Tick> turns;
    for (Tick tick = hertz; tick < run.last_tick(); ++tick) {
      if (run.at("w", tick).velocity.x() > 0 && run.at("w", tick + 1).velocity.x() <= 0)
        turns.push_back(tick);
    }
    BOOST_REQUIRE_GE(turns.size(), 2);
    const double period = Clock{1.0 * hertz}.seconds(turns.back() - turns.front()) /
                          static_cast<double>(turns.size() - 1);
    BOOST_CHECK_CLOSE(period, 2 * kPi * std::sqrt(hooked.value / 600), 1);
  }
}

BOOST_AUTO_TEST_CASE(a_rope_climbs_is_released_with_its_velocity_and_drops_with_its_anchor) {
  const std::string hang = scene(1, kGround + "{ min = [0, 0], max = [640, 10] }",
                                 worm("w", 300) + worm("v", 200) + press("rope", "angle = 90"));
  const Played climb = play(hang + input("w", "at = 0.5; move = [0, 1]"));
  CHECK_NEAR(climb.end("w").position.y(), 149.5, 1e-6);
  const Played swing = play(hang + input("w", "move = [0.6, 0.8]") + press("release", "tick = 45"));
  BOOST_CHECK_GT(swing.at("w", 44).velocity.x(), 10);
  BOOST_CHECK_EQUAL(swing.at("w", 45).velocity, swing.at("w", 44).velocity + Vec3(0, 12, 0));
  const Played shot = play(hang + input("v", "at = 0.5; press = 'shotgun'; angle = 61"));
  BOOST_CHECK_EQUAL(details(shot, "rope"), "attached anchor_lost");
  const Played cut = play(hang + input("v", "at = 0.5; press = 'girder'; target = [300, 100]"));
  BOOST_CHECK_EQUAL(details(cut, "rope"), "attached cut");
}

BOOST_AUTO_TEST_CASE(a_rope_that_lies_along_a_pixel_bends_only_at_its_far_corner) {
  constexpr double kClearance = 1.0 / 64;
  Terrain terrain(64, 64);
  terrain.paint(Stencil::disc(0), {20, 10}, true);
  for (const double way : {-1, 1}) {
    const Vec2 anchor(20.5 - 10 * way, 10 - kClearance);
    pixel::RopeLine line(anchor, Pixel::at(anchor));
    BOOST_REQUIRE(line.follow(terrain, {20.5 + 5 * way, 9.5}, {20.5 + 5 * way, 10.5}));
    BOOST_CHECK_EQUAL(line.bends().size(), 2);
    BOOST_CHECK(line.pivot() == Vec2(20.5 + way * (0.5 + kClearance), 10 - kClearance));
  }
}

BOOST_AUTO_TEST_CASE(a_rope_among_rocks_never_crosses_them_or_gains_energy) {
  int wraps = 0;
  for_random_inputs(25, [&] {
    std::string rocks = "{ min = [0, 0], max = [640, 10] },";
    for (int rock = 0; rock < 6; ++rock) {
      const int x = any_integer(250, 420);
      const int y = any_integer(110, 240);
      const int size = any_integer(1, 12);
      rocks += fmt::format("{{ min = [{}, {}], max = [{}, {}] }},", x, y, x + size, y + size);
    }
    const std::string shot = fmt::format("angle = {}", any_number(18, 40));
    const Played run = play(scene(4, rocks, worm("w", 60, 110) + press("rope", shot)));
    wraps += static_cast<int>(run.all("rope", "wrap").size());
    for (Tick tick = 1; tick <= run.last_tick(); ++tick) {
      ensure(energy(run.at("w", tick)) <= energy(run.at("w", tick - 1)) + 1e-6);
    }
  });
  BOOST_CHECK_GT(wraps, 10);
}

BOOST_AUTO_TEST_CASE(teams_take_turns_rotating_their_living_actors) {
  const std::string teams = worm("a1", 10, 199, "team = 'a'") + worm("a2", -9, 199, "team = 'a'") +
                            worm("a3", 30, 199, "team = 'a'") + worm("b1", 50, 199, "team = 'b'");
  const Played run = play(scene(5.5, kGround, teams + "[match]\nturn_time = 1\n"));
  std::string order;
  for (const Event& turn : run.all("turn")) order += turn.subject + " ";
  BOOST_CHECK_EQUAL(order, "a1 b1 a3 b1 a1 b1 ");
  BOOST_CHECK_EQUAL(run.all("turn_end", "timeout").at(0).tick, 50);
}

BOOST_AUTO_TEST_CASE(a_match_refuses_what_the_turn_does_not_allow) {
  const std::string both = worm("w", 100) + worm("v", 400) +
                           "[match]\nretreat = 0.5\nammunition = { shotgun = 1, girder = 1 }\n";
  const std::string up = "angle = 90;";
  const Played run =
      play(scene(2, kGround,
                 both + input("v", "press = 'grenade'") + input("v", "move = [1, 0]; until = 0.5") +
                     press("girder", "tick = 2; target = [200, 100]") +
                     press("girder", "tick = 2; target = [200, 120]") +
                     press("shotgun", up + "tick = 3") + press("grenade", "tick = 4") +
                     press("shotgun", up + "tick = 5") + press("shotgun", up + "tick = 5") +
                     input("v", "at = 1; press = 'skip_turn'") + press("shotgun", up + "at = 1.2") +
                     press("concede", "at = 1.4") + input("v", "at = 1.6; press = 'mine'")));
  BOOST_CHECK_EQUAL(details(run, "refused"),
                    "out_of_turn no_ammunition weapon_used weapon_used no_ammunition match_over");
  BOOST_CHECK_EQUAL(details(run, "turn_end"), "retreated skipped conceded");
  BOOST_CHECK_EQUAL(run.all("turn_end").at(0).tick, 30);
  BOOST_CHECK_EQUAL(run.end("v").position.x(), 400.5);
  BOOST_CHECK_EQUAL(run.all("match_end", "win").at(0).subject, "v");
}

BOOST_AUTO_TEST_CASE(a_match_that_kills_everyone_is_a_draw) {
  const Played run = play(
      scene(2, kGround,
            worm("w", 100) + worm("v", 290, 199, "health = 40") + "[match]\n" + press("kamikaze")));
  BOOST_CHECK_EQUAL(details(run, "match_end"), "draw");
}

BOOST_AUTO_TEST_CASE(crates_give_health_or_ammunition) {
  // The only ground is under the worm, so every crate falls on it.
  const std::string toml =
      "world = 'pixel'\nduration = 12\nterrain = { size = [3, 40], rect = [{ min = [0, 30], max = "
      "[3, 40] }] }\n" +
      worm("w", 1, 29) + "[match]\nturn_time = 0.5\ncrate_chance = 1\nammunition = { rope = 0 }\n" +
      press("rope") +
      press("rope", "at = 0.1; after = { event = 'crate', detail = 'collect', other = 'rope' }");
  const Played run = play(toml);
  const auto health = std::ranges::count(run.all("crate", "collect"), "health", &Event::other);
  BOOST_CHECK_GT(health, 0);
  BOOST_CHECK_EQUAL(run.end("w").health, 100 + 25 * health);
  BOOST_CHECK_EQUAL(details(run, "refused"), "no_ammunition");
  BOOST_CHECK_EQUAL(details(run, "fire"), "rope");
}

BOOST_AUTO_TEST_CASE(any_inputs_keep_things_out_of_terrain_and_events_account_for_each_pixel) {
  for_random_inputs(60, [] {
    std::string toml = any_terrain();
    for (const char* name : {"a", "b", "c"}) {
      toml += any_worm(name);
      for (int i = 0; i < 10; ++i) toml += any_input(name);
    }
    World world = world_from(toml);
    auto solid = static_cast<double>(arena_of(world).terrain.count_solid());
    std::optional<World> snapshot;
    while (world.tick() < world.settings().last_tick()) {
      world.step();
      ensure(world.broken_invariant().empty(), world.broken_invariant() + "\n" + toml);
      for (const Event& event : world.events()) {
        if (event.kind == "girder") solid += event.value;
        if (event.kind == "explosion" || event.kind == "dig") solid -= event.value;
      }
      if (world.tick() == world.settings().last_tick() / 2) snapshot = world;
    }
    ensure(static_cast<double>(arena_of(world).terrain.count_solid()) == solid, toml);
    while (snapshot->tick() < world.tick()) snapshot->step();
    ensure(arena_of(*snapshot).terrain.digest() == arena_of(world).terrain.digest(), toml);
    ensure(snapshot->actor(0).position == world.actor(0).position, toml);
  });
}

BOOST_AUTO_TEST_CASE(runs_of_one_scenario_share_its_map) {
  const Scenario scenario =
      scenario_from("world = 'pixel'\nterrain = { size = [640, 400], generate = {} }");
  const auto terrain_with = [&](const char* change) {
    const std::array overrides{Override::parse(change)};
    const World world(std::make_shared<const Setup>(with_overrides(scenario, overrides).setup));
    return arena_of(world).terrain;
  };
  const Terrain first = terrain_with("weapons.grenade.radius=9");
  BOOST_CHECK_EQUAL(terrain_with("wind=5").tiles_apart_from(first), 0);
  BOOST_CHECK_NE(terrain_with("seed=2").digest(), first.digest());
  BOOST_CHECK_EQUAL(terrain_with("seed=1").digest(), first.digest());
}

BOOST_AUTO_TEST_CASE(bad_scenarios_are_refused_with_their_cause) {
  CHECK_CONTAINS(refusal_of("world = 'pixel'"), "needs a [terrain]");
  CHECK_CONTAINS(refusal_of("terrain = { size = [9, 9] }"), "set world = \"pixel\"");
  CHECK_CONTAINS(refusal_of(scene(1, "", worm("w", 1, 1, "walk = {}"))), "3D world");
  CHECK_CONTAINS(refusal_of(scene(1, "", ""), {"terrain.size=[40000, 9]"}), "beyond the limit");
  CHECK_CONTAINS(refusal_of(scene(1, "", ""), {"terrain.size=[9.5, 9]"}), "whole numbers");
  CHECK_CONTAINS(refusal_of(scene(1, kGround, worm("w", 9, 200))), "w starts inside the terrain");
  CHECK_CONTAINS(refusal_of(scene(1, kGround, "[[mine]]\nposition = [9, 200]")),
                 "inside the terrain");
  CHECK_CONTAINS(refusal_of(scene(1, "", "[weapons.granade]")), "did you mean 'grenade'");
  CHECK_CONTAINS(refusal_of(scene(1, "", worm("w", 1) + press("airstrike"))),
                 "'target' is missing");
}

BOOST_AUTO_TEST_CASE(an_actor_that_cannot_walk_heeds_a_move_only_on_a_rope) {
  const auto complaints = [](const std::string& presses) {
    World world = world_from(scene(
        1, kGround + "{ min = [0, 0], max = [640, 10] }",
        "[[actor]]\nname = 'w'\nposition = [50, 199]\n" + input("w", "move = [0, 1]") + presses));
    while (world.tick() < 50) world.step();
    return world.complaints();
  };
  CHECK_CONTAINS(complaints("").at(0).text, "give the actor [actor.pixel_walk]");
  BOOST_CHECK(complaints(press("rope", "angle = 90; at = 0.2")).empty());
}

BOOST_AUTO_TEST_CASE(a_search_for_actors_meets_the_whole_box_above_the_feet) {
  const World world = world_from(scene(1, kGround, worm("w", 50)));
  std::vector<ActorId> found;
  for (const auto& [y, count] : {std::pair(183.9, 0), {184.1, 1}, {199.9, 1}, {200.1, 0}}) {
    world.actors_in({{50, y, 0}, {50, y, 0}}, found);
    BOOST_CHECK_EQUAL(found.size(), count);
  }
}

BOOST_AUTO_TEST_CASE(a_match_can_limit_every_weapon) {
  const Scenario scenario = scenario_from(scene(1, kGround, worm("w", 50)));
  std::size_t weapons = 0;
  for (const auto& type : scenario.registry->types()) {
    if (!type->key.starts_with("weapons.")) continue;
    BOOST_CHECK_EQUAL(std::ranges::count(pixel::kWeapons, type->presses.front().name), 1);
    ++weapons;
  }
  BOOST_CHECK_EQUAL(weapons, pixel::kWeapons.size());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
