#include "sim/base/angles.hpp"
#include "sim/mechanics/fixtures/wall_shape.hpp"
#include "sim/world/recording.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

constexpr std::array kRates{30, 60, 144};

std::string rate(int hertz) { return fmt::format("tick_rate={}", hertz); }
std::string input(const std::string& keys, const char* actor = "p") {
  return fmt::format("[[input]]\nactor = '{}'\n{}\n", actor, keys);
}
std::string actor(const char* name, const std::string& position, const char* keys = "walk = {}") {
  return fmt::format("[[actor]]\nname = '{}'\nposition = [{}]\n{}\n", name, position, keys);
}
std::string placed(const char* key, const char* name, const std::string& keys) {
  return fmt::format("[[{}]]\nname = '{}'\n{}\n", key, name, keys);
}
std::string level(double duration, const std::string& boxes = kFloor) {
  return fmt::format("duration = {}\nlevel = {{ box = [{}] }}\n", duration, boxes);
}
std::string floor_and(const std::string& boxes) { return kFloor + (", " + boxes); }

const std::string kWalker = actor("p", "0, 0, 28");
const std::string kForward = input("move = [1, 0]");

/// Random moves, turns and jumps for p, over that many seconds.
std::string wandering(double seconds) {
  std::string inputs;
  for (int change = 0; change < 6; ++change) {
    const std::array draws{any_number(0, seconds), any_number(-1, 1), any_number(-1, 1),
                           any_number(-180, 180)};
    inputs +=
        input(fmt::format("at = {}\nmove = [{}, {}]\nturn = {}\n{}", draws[0], draws[1], draws[2],
                          draws[3], any_integer(0, 2) == 0 ? "press = 'jump'" : ""));
  }
  return inputs;
}

Tick only_tick(const std::vector<Timed<Event>>& events) {
  BOOST_REQUIRE_EQUAL(events.size(), 1);
  return events[0].tick;
}

void step_to(World& world, Tick tick) {
  while (world.tick() < tick) world.step();
}

/// One column of /bodies, on the tick that the world has just made.
Reals bodies(const World& world, const char* column) {
  Recording recording(world);
  recording.capture(world);
  return std::ranges::find(recording.tables(), "bodies", &Table::name)->at(column).as<Reals>();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(circle)

const std::string kCircler = actor("p", "256, 0, 28", "walk = {}\ncircle = {}");

double radius_on(const Played& run, Tick tick) { return flat(run.at("p", tick).position).norm(); }

BOOST_AUTO_TEST_CASE(ten_laps_keep_the_radius_and_the_speed_in_both_directions) {
  for (const int hertz : kRates) {
    const double sign = hertz == 60 ? -1 : 1;
    const Played run =
        play(level(54) + kCircler + input(fmt::format("move = [{}, 0]", sign)), {rate(hertz)});
    double worst = 0;
    for (Tick tick = 0; tick <= run.last_tick(); ++tick) {
      worst = std::max(worst, std::abs(radius_on(run, tick) - 256));
    }
    CHECK_NEAR(worst, 0, 1e-9);
    const double laps = 54 / (2 * kPi * 256 / 300);
    CHECK_NEAR(turn_between(yaw_of(flat(run.end("p").position)), sign * 360 * laps), 0, 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(looking_ahead_settles_inside_the_circle) {
  const Played run = play(level(10) + kCircler + kForward, {"p.circle.look_ahead=10"});
  CHECK_NEAR(radius_on(run, run.last_tick()), 252.55, 0.01);
}

BOOST_AUTO_TEST_CASE(a_wall_across_the_path_stops_it_on_the_circle) {
  for (const int hertz : kRates) {
    const std::string wall = "{ min = [-8, 100, 0], max = [8, 400, 99] }";
    const Played run = play(level(4, floor_and(wall)) + kCircler + kForward, {rate(hertz)});
    CHECK_NEAR(run.end("p").position.x(), 24, 0.1);
    CHECK_NEAR(radius_on(run, run.last_tick()), 256, 300.0 / hertz);
  }
}

BOOST_AUTO_TEST_CASE(off_the_circle_it_returns_only_as_it_walks) {
  for (const char* start : {"p.position=[400, 30, 28]", "p.position=[0, 0, 28]"}) {
    const Played run = play(level(3) + kCircler + input("at = 1\nmove = [1, 0]"), {start});
    BOOST_CHECK(run.at("p", 60).position == run.at("p", 0).position);
    CHECK_NEAR(radius_on(run, run.last_tick()), 256, 0.01);
  }
}

BOOST_AUTO_TEST_CASE(it_never_outruns_its_speed_or_strays_outward) {
  for_random_inputs(30, [] {
    const double radius = any_number(1, 400);
    const Played run = play(level(2) + kCircler + wandering(2),
                            {fmt::format("p.circle.radius={}", radius), rate(30)});
    for (Tick tick = 1; tick <= run.last_tick(); ++tick) {
      ensure(flat(run.at("p", tick).position - run.at("p", tick - 1).position).norm() <= 10 + 1e-9);
      ensure(radius_on(run, tick) <= std::max(radius_on(run, tick - 1), radius) + 1e-9);
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(water)

std::string pool(double from, double to) {
  return placed("water", "pool", fmt::format("min = [{}, -200, 0]\nmax = [{}, 200, 12]", from, to));
}

BOOST_AUTO_TEST_CASE(crossing_makes_one_enter_splash_and_exit_and_a_wave_each_interval) {
  for (const int hertz : kRates) {
    const Played run = play(level(2) + kWalker + pool(101, 501) + kForward, {rate(hertz)});
    const Tick entered = only_tick(run.all("water", "enter"));
    BOOST_CHECK_EQUAL(entered, std::ceil(101.0 / 300 * hertz));
    BOOST_CHECK_EQUAL(only_tick(run.all("water", "exit")), std::ceil(501.0 / 300 * hertz));
    BOOST_CHECK_EQUAL(only_tick(run.all("splash")), entered);
    CHECK_NEAR(run.all("splash")[0].place.x(), 101, 1e-9);
    CHECK_NEAR(run.all("splash")[0].value, 300, 1e-9);
    BOOST_REQUIRE_EQUAL(run.all("wave").size(), 5);
    BOOST_CHECK_EQUAL(run.all("wave")[4].tick - entered, std::ceil(1.25 * hertz));
    BOOST_CHECK_EQUAL(run.all("wave")[4].place.z(), 12);
  }
}

BOOST_AUTO_TEST_CASE(a_stream_narrower_than_a_tick_is_not_missed) {
  const Played run = play(level(1) + kWalker + pool(101, 102) + kForward, {rate(10)});
  BOOST_CHECK_EQUAL(only_tick(run.all("water", "enter")), 4);
  BOOST_CHECK_EQUAL(only_tick(run.all("water", "exit")), 4);
}

BOOST_AUTO_TEST_CASE(jumping_over_makes_nothing_and_standing_makes_no_wave) {
  const Played over = play(level(1) + kWalker + pool(50, 200) + kForward + input("press = 'jump'"));
  BOOST_CHECK_EQUAL(over.events.size(), 2);  // The jump and the landing.
  const Played still = play(level(2) + kWalker + pool(-50, 50) + input("turn = 90"));
  BOOST_CHECK_EQUAL(only_tick(still.events), 0);
}

BOOST_AUTO_TEST_CASE(turning_and_rolling_inside_do_not_enter_again) {
  const Played run =
      play(level(4) + actor("p", "0, 0, 28", "walk = {}\nroll = {}") + pool(100, 500) +
           input("move = [1, 0]\nuntil = 0.5") + input("at = 0.5\nuntil = 1.5\nturn = 360") +
           input("at = 1.5\npress = 'roll'") + input("at = 2.5\nmove = [1, 0]"));
  BOOST_CHECK_LT(only_tick(run.all("water", "enter")), only_tick(run.all("water", "exit")));
}

BOOST_AUTO_TEST_CASE(a_cut_takes_an_actor_out_and_crosses_nothing_on_the_way) {
  const Played run = play(level(2) + kWalker + pool(-10, 200) + kForward +
                          placed("water", "moat", "min = [300, -99, 0]\nmax = [400, 99, 12]") +
                          placed("cutscene", "rescue", R"(at = 0.49
        scenes = [{ name = "s", duration = 2, keyframes = [
          { actor = "p", percent = 0, position = [500, 0, 28] }] }])"));
  BOOST_CHECK_EQUAL(only_tick(run.all("water", "exit")), 30);
  BOOST_CHECK_EQUAL(only_tick(run.all("water", "enter")), 0);
  BOOST_CHECK_EQUAL(only_tick(run.all("wave")), 15);
}

BOOST_AUTO_TEST_CASE(repeats_do_not_drift) {
  for (const auto& [hertz, tick] : {std::pair(50, 550), {60, 660}, {144, 1584}}) {
    const Played run = play(level(11) + kWalker + pool(-10, 4000) + kForward,
                            {rate(hertz), "pool.wave_interval=0.11"});
    BOOST_CHECK_EQUAL(run.all("wave").at(99).tick, tick);
  }
}

BOOST_AUTO_TEST_CASE(a_wave_grows_fades_and_goes) {
  World world =
      world_from(level(2) + kWalker + pool(-10, 400) + input("move = [1, 0]\nuntil = 0.3"));
  step_to(world, 15 + 45);
  BOOST_CHECK(bodies(world, "radius") == Reals{36});
  BOOST_CHECK(bodies(world, "opacity") == Reals{0.25});
  step_to(world, 15 + 60);
  BOOST_CHECK(bodies(world, "radius").empty());
}

BOOST_AUTO_TEST_CASE(enters_and_exits_alternate) {
  for_random_inputs(30, [] {
    const Played run = play(level(3) + kWalker + pool(5, any_number(6, 90)) + wandering(3));
    bool inside = false;
    for (const Timed<Event>& event : run.events) {
      if (event.kind == "water") ensure((event.detail == "enter") == (inside = !inside));
      if (event.kind == "wave" || event.kind == "splash") ensure(inside);
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(trap_plate)

const std::string kPit = "{ min = [-999, -999, -216], max = [999, 999, -200] }";
const std::string kPlate = placed("trap_plate", "t", "min = [-64, -64, -16]\nmax = [64, 64, 0]");

BOOST_AUTO_TEST_CASE(its_stages_count_from_the_first_step_and_drop_whoever_is_on_it) {
  for (const int hertz : kRates) {
    const Played run =
        play(level(7, kPit) + kWalker + actor("late", "40, 0, 40") + kPlate, {rate(hertz)});
    BOOST_CHECK_EQUAL(only_tick(run.all("plate", "fading_out")), 1);
    BOOST_CHECK_EQUAL(only_tick(run.all("plate", "open")), 1 + hertz / 2);
    BOOST_CHECK_EQUAL(only_tick(run.all("plate", "fading_in")), 1 + hertz / 2 + 5 * hertz);
    BOOST_CHECK_EQUAL(only_tick(run.all("plate", "idle")), 1 + 6 * hertz);
    BOOST_CHECK_EQUAL(run.all("plate", "open")[0].other, "p");
    BOOST_CHECK(run.at("p", hertz / 2).grounded && !run.at("p", hertz / 2 + 1).grounded);
    for (const char* name : {"p", "late"}) CHECK_NEAR(run.end(name).feet().z(), -200, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_long_wait_does_not_drift) {
  for (const int hertz : {50, 60, 144}) {
    const Played run = play(level(11, kPit) + kWalker + kPlate, {rate(hertz), "t.fade_out=10"});
    BOOST_CHECK_EQUAL(only_tick(run.all("plate", "open")), 1 + 10 * hertz);
  }
}

BOOST_AUTO_TEST_CASE(only_a_walkers_own_ray_sets_it_off) {
  const auto events = [](const std::string& actors, const std::string& boxes = kPit) {
    return play("gravity = 0\n" + level(0.1, boxes) + actors + kPlate).all("plate").size();
  };
  BOOST_CHECK_EQUAL(events(actor("p", "0, 0, 30")), 1);
  BOOST_CHECK_EQUAL(events(actor("p", "0, 0, 30.01")), 0);
  BOOST_CHECK_EQUAL(events(actor("p", "65, 0, 28")), 0);
  BOOST_CHECK_EQUAL(events(actor("prop", "0, 0, 28", "")), 0);
  BOOST_CHECK_EQUAL(events(kWalker, kFloor), 1);
  BOOST_CHECK_EQUAL(events(actor("p", "0, 0, 29"), "{ min = [-9, -9, 0], max = [9, 9, 1] }"), 0);
}

BOOST_AUTO_TEST_CASE(it_waits_for_whoever_is_inside_it) {
  const Played run = play(level(3, "{ min = [-999, -999, -56], max = [999, 999, -40] }") + kWalker +
                              kPlate + input("at = 2\nmove = [1, 0]"),
                          {"t.open=0.5"});
  BOOST_CHECK_EQUAL(only_tick(run.all("plate", "idle")), 120 + 80 / 5 + 1);
}

BOOST_AUTO_TEST_CASE(an_open_plate_hides_nothing) {
  const std::string shooter = actor("gun", "0, 0, -172", "pitch = 90\nautoaim = {}");
  const Played run =
      play("gravity = 0\n" + level(1, kPit) + kWalker + shooter + kPlate +
           input("tick = 30\npress = 'fire'", "gun") + input("tick = 31\npress = 'fire'", "gun"));
  BOOST_CHECK_EQUAL(only_tick(run.all("aim", "no_target")), 30);
  BOOST_CHECK_EQUAL(run.hits.at(0).tick, 31);
}

BOOST_AUTO_TEST_CASE(its_stages_cycle_and_it_never_closes_on_anyone) {
  for_random_inputs(30, [] {
    std::vector<std::string> times;
    for (const char* key : {"fade_out", "open", "fade_in"}) {
      times.push_back(fmt::format("t.{}={}", key, any_integer(0, 3) * 0.13));
    }
    const std::string shallow = "{ min = [-4096, -4096, -46], max = [4096, 4096, -30] }";
    const auto events =
        play(level(3, shallow) + kWalker + kPlate + wandering(3), times).all("plate");
    constexpr std::array kCycle{"fading_out", "open", "fading_in", "idle"};
    for (std::size_t i = 0; i < events.size(); ++i) ensure(events[i].detail == kCycle.at(i % 4));
  });
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(breakable_wall)

const std::string kGunner = actor("p", "0, 0, 28", "walk = {}\nautoaim = { damage = 25 }");
const std::string kWall =
    placed("breakable_wall", "wall", "min = [200, -96, 0]\nmax = [216, 96, 128]");

std::string shots(const std::vector<int>& ticks) {
  std::string inputs;
  for (const int tick : ticks) inputs += input(fmt::format("tick = {}\npress = 'fire'", tick));
  return inputs;
}

BOOST_AUTO_TEST_CASE(it_breaks_once_and_then_stops_neither_shots_nor_walkers) {
  for (const int hertz : kRates) {
    const Played run = play(level(2) + kGunner + actor("imp", "900, 0, 28", "") + kWall +
                                shots({1, 2, 2, 3}) + kForward,
                            {rate(hertz)});
    BOOST_CHECK_EQUAL(only_tick(run.all("wall_broken")), 2);
    BOOST_CHECK_EQUAL(only_tick(run.all("sound")), 2);
    BOOST_CHECK_EQUAL(run.all("smoke").size(), 6);
    BOOST_CHECK_EQUAL(only_tick(run.all("aim", "centre")), 3);
    CHECK_NEAR(run.end("p").position.x(), 600, 1e-9);
  }
  CHECK_NEAR(play(level(2) + kGunner + kWall + shots({1}) + kForward).end("p").position.x(), 184,
             0.1);
}

BOOST_AUTO_TEST_CASE(a_blow_breaks_it_too) {
  const Played run = play(level(1) + actor("p", "150, 0, 28", "melee = { equipped = true }") +
                              kWall + input("press = 'attack'"),
                          {"wall.health=20"});
  BOOST_CHECK_EQUAL(run.all("wall_broken").size(), 1);
}

BOOST_AUTO_TEST_CASE(what_is_left_around_a_hole_still_stands) {
  const std::string scene = level(2) + kGunner + kWall +
                            "hole = { min = [200, -32, 0], max = [216, 32, 64] }\n" + shots({1, 2});
  CHECK_NEAR(play(scene + kForward).end("p").position.x(), 600, 1e-9);
  CHECK_NEAR(play(scene + kForward, {"p.position.y=40"}).end("p").position.x(), 184, 0.1);
}

BOOST_AUTO_TEST_CASE(the_parts_fill_the_hole_exactly) {
  for_random_inputs(50, [] {
    Box hole{Vec3::Zero(), Vec3::Zero()};
    for (int axis = 0; axis < 3; ++axis) hole.max[axis] = any_number(1, 300);
    const int count = any_integer(1, 20);
    const std::vector<PartShape> parts = box_wall(hole, hole, count).parts;
    ensure(std::ssize(parts) == count);
    for (const PartShape& part : parts) {
      const Box inner = Box::around(part.anchor, part.size).grown(-1e-9);
      ensure(hole.contains(inner));
      ensure(std::abs(part.size.prod() * count / hole.size().prod() - 1) < 1e-9);
      for (const PartShape& other : parts) {
        ensure(&other == &part || !inner.touches(Box::around(other.anchor, other.size)));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(parts_start_at_their_anchors_and_come_to_rest_beyond_the_wall) {
  for (const int hertz : kRates) {
    World world = world_from(level(5) + kGunner + kWall + shots({1, 2}), {rate(hertz)});
    step_to(world, 2);
    BOOST_CHECK(bodies(world, "y") == Reals({-64, 0, 64, -64, 0, 64}));
    BOOST_CHECK(bodies(world, "z") == Reals({32, 32, 32, 96, 96, 96}));
    CHECK_NEAR(bodies(world, "energy")[0], 2 * (200 * 200 / 2.0 + 980 * 32), 1e-6);
    step_to(world, Tick{5} * hertz);
    BOOST_CHECK(bodies(world, "speed") == Reals(6, 0));
    BOOST_CHECK_GT(std::ranges::min(bodies(world, "x")), 208);
    BOOST_CHECK_GT(std::ranges::min(bodies(world, "z")), 8 - 0.5);
    BOOST_CHECK_LT(std::ranges::max(bodies(world, "z")), 64);
  }
}

BOOST_AUTO_TEST_CASE(parts_that_fall_out_of_the_level_stop) {
  const std::string ledge = "{ min = [-99, -99, -16], max = [99, 99, 0] }";
  World world = world_from(level(3, ledge) + kGunner + kWall + shots({1, 2}), {"wall.push=0"});
  step_to(world, 180);
  BOOST_CHECK(bodies(world, "speed") == Reals(6, 0));
  for (const double z : bodies(world, "z")) CHECK_NEAR(z, world.kill_z() - 2, 2);
}

BOOST_AUTO_TEST_CASE(a_snapshot_replays_its_debris_to_the_same_bits) {
  const std::string second =
      placed("breakable_wall", "next", "min = [260, -96, 0]\nmax = [276, 96, 128]");
  World world = world_from(level(2) + kGunner + kWall + second + shots({1, 2, 40, 41}));
  step_to(world, 39);
  BOOST_CHECK_LT(std::ranges::max(bodies(world, "x")), 260);  // The second wall holds them back.
  for (const Tick until : {50, 90}) {
    World copy = world;
    step_to(world, until);
    step_to(copy, until);
    BOOST_CHECK_EQUAL(bodies(copy, "x").size(), 12);
    for (const char* column : {"x", "z", "qw"}) {
      BOOST_CHECK(bodies(copy, column) == bodies(world, column));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_part_may_be_the_hull_of_any_corners) {
  World world = world_from(level(3));
  Debris debris;
  const std::vector<Vec3> pyramid{
      {-20, -20, -5}, {20, -20, -5}, {20, 20, -5}, {-20, 20, -5}, {0, 0, 15}};
  debris.add(world, {.shape = {.anchor = {0, 0, 50}, .size = {40, 40, 20}, .corners = pyramid}});
  for (; world.tick() < 180; debris.catch_up(world)) world.step();
  CHECK_NEAR(debris.parts()[0].position.z(), 5, 0.5);
  BOOST_CHECK_EQUAL(debris.parts()[0].speed, 0);
}

BOOST_AUTO_TEST_CASE(debris_never_gains_energy_or_passes_through_the_level) {
  for_random_inputs(12, [] {
    const std::string room = floor_and("{ min = [400, -999, 0], max = [401, 999, 999] }");
    const Played run =
        play(level(1.5, room) + kGunner + kWall + shots({1, 2}),
             {rate(any_integer(10, 144)), fmt::format("wall.parts={}", any_integer(1, 12)),
              fmt::format("wall.push={}", any_number(0, 3000)),
              fmt::format("p.yaw={}", any_number(-20, 20))});
    ensure(run.all("wall_broken").size() == 1);
  });
}

BOOST_AUTO_TEST_CASE(parts_that_start_inside_the_level_gain_no_energy_either) {
  for (const int depth : {1, 8, 20, 30, 50}) {
    const Played run = play(level(0.5) + kGunner + kWall + shots({1, 2}),
                            {fmt::format("wall.min.z={}", -depth), "wall.push=20"});
    BOOST_CHECK_EQUAL(run.all("wall_broken").size(), 1);
  }
  World world = world_from(level(3));
  Debris debris;
  const std::vector<Vec3> pyramid{
      {-20, -20, -10}, {20, -20, -10}, {20, 20, -10}, {-20, 20, -10}, {0, 0, 10}};
  debris.add(world, {.shape = {.anchor = {0, 0, 6}, .size = {40, 40, 20}, .corners = pyramid}});
  for (; world.tick() < 30; debris.catch_up(world)) world.step();
  CHECK_NEAR(debris.parts()[0].position.z(), 6, 0.5);
  BOOST_CHECK_LE(debris.parts()[0].energy, 1.01 * debris.energy_given());
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(paradox_box)

std::string boxes(const std::string& keys) {
  return placed("paradox_box", "boss", "position = [0, 0, 432]\n" + keys);
}

BOOST_AUTO_TEST_CASE(the_fall_takes_the_time_of_a_free_fall) {
  for (const int hertz : kRates) {
    const Played run = play(level(3) + boxes("at = 0.5"), {rate(hertz)});
    BOOST_CHECK_EQUAL(only_tick(run.all("box", "appearing")), hertz / 2 + 1);
    const Tick released = only_tick(run.all("box", "falling"));
    BOOST_CHECK_EQUAL(released, hertz / 2 + 1 + hertz);
    BOOST_CHECK_EQUAL(only_tick(run.all("box", "landed")) - released,
                      std::ceil(std::sqrt(2 * 400 / 980.0) * hertz));
    CHECK_NEAR(run.all("box", "landed")[0].place.z(), 32, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(places_are_even_over_the_disc_and_follow_the_seed) {
  const std::string scene = level(0.01) + boxes("count = 4000\ninterval = 0");
  const auto events = play(scene).events;
  std::array<double, 8> shares{};  // Inner and outer halves of the area, by quadrant.
  for (const Event& event : events) {
    const Vec2 at = flat(event.place);
    BOOST_REQUIRE_LE(at.norm(), 256);
    shares.at((at.norm() > 256 / std::sqrt(2) ? 4 : 0) + (at.x() > 0 ? 2 : 0) +
              (at.y() > 0 ? 1 : 0)) += 1 / 4000.0;
  }
  for (const double share : shares) CHECK_NEAR(share, 0.125, 0.02);
  const std::string leaves = placed("leaves", "tree", "position = [0, 0, 99]\nrate = 999");
  BOOST_CHECK(play(scene + leaves).all("box").back().place == events.back().place);
  BOOST_CHECK(play(scene, {"seed=2"}).events.back().place != events.back().place);
}

BOOST_AUTO_TEST_CASE(it_hurts_once_and_turns_solid_when_its_victim_has_left) {
  const Played run =
      play(level(5) + kWalker + actor("safe", "0, 48, 28") + boxes("radius = 0") +
           input("at = 3\nuntil = 3.5\nmove = [1, 0]") + input("at = 3.5\nmove = [-1, 0]"));
  BOOST_REQUIRE_EQUAL(run.hits.size(), 1);
  BOOST_CHECK_EQUAL(run.end("p").health, 50);
  CHECK_NEAR(run.at("p", 210).position.x(), 150, 1e-9);
  CHECK_NEAR(run.end("p").position.x(), 48, 0.1);
}

BOOST_AUTO_TEST_CASE(boxes_stack_even_on_one_that_is_not_solid_yet) {
  for (const char* interval : {"boss.interval=1", "boss.interval=0"}) {
    const auto landed =
        play(level(5) + kWalker + boxes("radius = 0\ncount = 3\ndamage = 1"), {interval})
            .all("box", "landed");
    BOOST_REQUIRE_EQUAL(landed.size(), 3);
    CHECK_NEAR(landed[2].place.z(), 32 + 128, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_stack_falls_when_the_plate_under_it_opens) {
  const Played run = play(level(5, trap_plate::kPit) + actor("p", "60, 0, 28") +
                              trap_plate::kPlate + boxes("radius = 0\ncount = 2\ninterval = 0.5"),
                          {"t.fade_out=3"});
  const auto landed = run.all("box", "landed");
  BOOST_REQUIRE_EQUAL(landed.size(), 4);
  CHECK_NEAR(landed[3].place.z(), -200 + 96, 1e-9);
}

BOOST_AUTO_TEST_CASE(every_box_lands_clear_of_the_others_and_traps_nobody) {
  for_random_inputs(15, [] {
    const Played run =
        play(level(4) + kWalker + boxes("radius = 100\ncount = 6\ndamage = 1\nappear = 0.2") +
                 wandering(4),
             {fmt::format("seed={}", any_integer(0, 9999)),
              fmt::format("boss.interval={}", any_number(0, 0.4)), rate(any_integer(10, 60))});
    ensure(run.all("box", "landed").size() == 6 && run.hits.size() <= 6);
  });
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(leaves)

std::string tree(const std::string& keys = "") {
  return placed("leaves", "tree", "position = [0, 0, 100]\n" + keys);
}

BOOST_AUTO_TEST_CASE(fifty_start_in_ten_seconds_and_no_more_are_ever_alive) {
  for (const int hertz : kRates) {
    const auto spawned = play(level(10) + tree(), {rate(hertz)}).all("leaf", "spawn");
    BOOST_CHECK_EQUAL(spawned.size(), 50);
    for (const Event& leaf : spawned) {
      BOOST_CHECK(Box::around({0, 0, 100}, {256, 256, 64}).contains(leaf.place));
    }
    World world = world_from(level(12) + tree(), {rate(hertz)});
    for (step_to(world, Tick{10} * hertz); world.tick() < Tick{11} * hertz; world.step()) {
      BOOST_CHECK_EQUAL(bodies(world, "z").size(), 50);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_leaf_sways_sinks_and_rests) {
  for (const int hertz : kRates) {
    World world = world_from(level(4) + tree("box = [0, 0, 0]\nrate = 1"), {rate(hertz)});
    step_to(world, hertz + hertz / 2);
    CHECK_NEAR(Vec2(bodies(world, "x")[0], bodies(world, "y")[0]).norm(), 16, 1e-9);
    CHECK_NEAR(bodies(world, "z")[0], 80, 1e-9);
    step_to(world, Tick{4} * hertz);
    const double rest = bodies(world, "x")[0];
    step_to(world, Tick{5} * hertz);
    CHECK_NEAR(bodies(world, "z")[0], 0, 1e-9);
    BOOST_CHECK_EQUAL(bodies(world, "x")[0], rest);
  }
}

BOOST_AUTO_TEST_CASE(a_leaf_on_a_plate_falls_on_when_it_opens) {
  const Played run = play(level(2.5, trap_plate::kPit) + kWalker + trap_plate::kPlate +
                              tree("box = [0, 0, 0]\nrate = 1\nfall_speed = 600"),
                          {"t.fade_out=1.5"});
  const auto landed = run.all("leaf", "land");
  BOOST_CHECK_EQUAL(landed.at(1).other, "tree#1");
  CHECK_NEAR(landed[0].place.z(), 0, 1e-9);
  CHECK_NEAR(landed[1].place.z(), -200, 1e-9);
}

BOOST_AUTO_TEST_CASE(leaves_land_on_the_floor_and_never_pass_a_wall) {
  for_random_inputs(20, [] {
    const std::string walled = floor_and("{ min = [1, -999, 0], max = [2, 999, 999] }");
    const auto landed =
        play(level(3, walled) + tree("box = [0, 99, 64]"),
             {rate(any_integer(5, 60)), fmt::format("tree.sway={}", any_number(0, 200)),
              fmt::format("tree.fall_speed={}", any_number(100, 5000))})
            .all("leaf", "land");
    ensure(!landed.empty());
    for (const Event& leaf : landed) ensure(leaf.place.x() < 1 && std::abs(leaf.place.z()) < 1e-9);
  });
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(cutscene)

const std::string kFilm = placed("cutscene", "film", R"(at = 1
  [[cutscene.scenes]]
  name = "one"
  duration = 1
  cues = [{ percent = 100, name = "d" }, { percent = 50.2, name = "c" },
          { percent = 50.1, name = "b" }, { percent = 0, name = "a" }]
  keyframes = [{ actor = "p", position = [300, 200, 28], yaw = -170 }]
  camera = [{ percent = 0, position = [0, 0, 99], yaw = 170 }, { position = [80, 0, 99], yaw = -150 }]
  [[cutscene.scenes]]
  name = "two"
  duration = 1
  keyframes = [{ actor = "p", percent = 50, position = [0, 500, 28], cut = true }])");

BOOST_AUTO_TEST_CASE(cues_fire_once_each_in_order) {
  for (const int hertz : kRates) {
    const Played run = play(level(4) + kWalker + kFilm, {rate(hertz)});
    std::string order;
    for (const Event& event : run.events) order += event.kind == "land" ? "" : event.detail + " ";
    BOOST_CHECK_EQUAL(order, "one a b c d two finished ");
    const Tick start = hertz + 1;
    BOOST_CHECK_EQUAL(only_tick(run.all("cue", "a")), start);
    for (const char* cue : {"b", "c"}) {
      BOOST_CHECK_EQUAL(only_tick(run.all("cue", cue)), start + hertz / 2 + 1);
    }
    BOOST_CHECK_EQUAL(only_tick(run.all("cue", "d")), start + hertz);
    BOOST_CHECK_EQUAL(only_tick(run.all("cutscene_end")), start + hertz + hertz);
  }
}

BOOST_AUTO_TEST_CASE(actors_and_the_camera_follow_their_keyframes_and_input_is_locked) {
  const std::string scene = level(4) + kWalker + actor("extra", "0, -99, 28") + kFilm +
                            input("move = [1, 0]", "*") + input("at = 2\npress = 'jump'");
  const Played run = play(scene);
  BOOST_CHECK(run.at("p", 61 + 30).position.isApprox(Vec3(300, 100, 28)));
  CHECK_NEAR(run.at("p", 61 + 30).yaw, -85, 1e-9);
  BOOST_CHECK(run.at("p", 61 + 89).position == Vec3(300, 200, 28));
  BOOST_CHECK(run.at("p", 61 + 90).position == Vec3(0, 500, 28));
  BOOST_CHECK_EQUAL(only_tick(run.all("refused", "cutscene")), 121);
  CHECK_NEAR(run.at("extra", 181).position.x(), 300, 1e-9);
  CHECK_NEAR(run.at("extra", 182).position.x(), 305, 1e-9);
  CHECK_NEAR(play(scene, {"film.lock=p"}).end("extra").position.x(), 1200, 1e-9);
  World world = world_from(scene);
  step_to(world, 61 + 30);
  BOOST_CHECK(bodies(world, "x") == Reals{40});
  BOOST_CHECK(bodies(world, "yaw") == Reals{-170});
}

BOOST_AUTO_TEST_CASE(skipping_at_any_time_leaves_actors_where_the_end_would) {
  const Actor watched = play(level(4) + kWalker + kFilm).end("p");
  for_random_inputs(20, [&] {
    const Tick tick = any_integer(61, 181);
    const Played run =
        play(level(4) + kWalker + kFilm + input(fmt::format("tick = {}\npress = 'skip'", tick)));
    ensure(run.all("cutscene_end").size() == 1 &&
           run.all("cutscene_end", "skipped").at(0).tick == tick);
    ensure(run.end("p").position == watched.position && run.end("p").yaw == watched.yaw);
  });
  BOOST_CHECK_EQUAL(
      only_tick(
          play(level(1) + kWalker + kFilm + input("press = 'skip'")).all("refused", "no_cutscene")),
      1);
}

BOOST_AUTO_TEST_CASE(scenes_that_are_not_whole_ticks_do_not_drift) {
  std::string scenes;
  for (int scene = 0; scene < 100; ++scene) scenes += "{ name = 's', duration = 0.11 },";
  for (const int hertz : kRates) {
    const Played run =
        play(level(12) + placed("cutscene", "film", "scenes = [" + scenes + "]"), {rate(hertz)});
    BOOST_CHECK_EQUAL(only_tick(run.all("cutscene_end")), 1 + 11 * hertz);
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(credits)

const std::string kCredits = "duration = 4\n" + placed("credits", "roll", R"(speed = 0.5
  blocks = [{ title = "Art", lines = ["Zoë", "Zoe"], align = "left" },
            { title = "Code", lines = [")" + std::string(200, 'W') + R"("], align = "right" }])");

BOOST_AUTO_TEST_CASE(events_fall_on_the_same_ticks_on_any_screen) {
  for (const int hertz : kRates) {
    for (const char* screen : {"roll.resolution=[640, 480]", "roll.resolution=[3440, 1440]",
                               "roll.resolution=[1080, 1920]", "roll.direction=up"}) {
      const auto events = play(kCredits, {rate(hertz), screen}).events;
      // The blocks are 0.175 and 0.125 screens tall and 0.05 apart.
      const std::array seconds{0.0, 0.45, 2.35, 2.7, 2.7};
      BOOST_REQUIRE_EQUAL(events.size(), seconds.size());
      for (std::size_t i = 0; i < events.size(); ++i) {
        BOOST_CHECK_EQUAL(events[i].tick, 1 + std::ceil(seconds.at(i) * hertz - 1e-6));
      }
      BOOST_CHECK_EQUAL(events[2].other + " " + events[2].detail, "Art exit");
    }
  }
}

BOOST_AUTO_TEST_CASE(widths_count_characters_and_a_long_line_shrinks) {
  World world = world_from(kCredits, {"roll.resolution=[1000, 1000]"});
  step_to(world, 61);
  const auto check = [&](const char* column, const Reals& wanted) {
    const Reals found = bodies(world, column);
    BOOST_REQUIRE_EQUAL(found.size(), wanted.size());
    for (std::size_t i = 0; i < found.size(); ++i) CHECK_NEAR(found[i], wanted[i], 1e-9);
  };
  check("width", {112.5, 75, 75, 150, 900});
  check("height", {75, 50, 50, 75, 50});
  check("x", {50, 50, 50, 800, 50});
  check("y", {325, 400, 450, 150, 225});
}

BOOST_AUTO_TEST_CASE(lines_never_overlap_or_leave_the_sides) {
  for_random_inputs(30, [] {
    const int screen = any_integer(100, 4000);
    World world = world_from(kCredits, {fmt::format("roll.resolution=[{}, 900]", screen),
                                        fmt::format("roll.gap={}", any_number(0, 0.2)),
                                        any_integer(0, 1) == 0 ? "roll.direction=up" : "seed=1"});
    step_to(world, any_integer(50, 130));
    const Reals top = bodies(world, "y");
    const Reals height = bodies(world, "height");
    ensure(top.size() == 5);
    for (std::size_t i = 0; i < top.size(); ++i) {
      ensure(bodies(world, "x")[i] >= 0 &&
             bodies(world, "x")[i] + bodies(world, "width")[i] <= screen);
      for (std::size_t j = 0; j < i; ++j) {
        ensure(top[i] + height[i] <= top[j] + 1e-9 || top[j] + height[j] <= top[i] + 1e-9);
      }
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(a_move_that_nothing_carries_out_is_a_complaint) {
  const auto complaints = [](const std::string& text) {
    World world = world_from(level(1) + actor("prop", "99, 99, 28", "") + kWalker + text);
    step_to(world, 60);
    return world.complaints();
  };
  CHECK_CONTAINS(complaints(input("move = [1, 0]", "prop")).at(0).text,
                 "nothing carried out this 'move' for 'prop'; give the actor [actor.walk]");
  BOOST_CHECK(complaints(input("move = [1, 0]\nmay_refuse = true", "prop")).empty());
  BOOST_CHECK(complaints(input("move = [1, 0]", "*")).empty());
  // Turning needs no mechanic.
  const Played turned = play(level(1) + actor("p", "0, 0, 28", "") + input("turn = 60"));
  CHECK_NEAR(turned.end("p").yaw, 60, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_detail_that_no_event_can_have_is_refused_with_the_nearest) {
  const auto never = [](const char* kind, const char* detail) {
    return refusal_of(
        level(1) + kWalker + cutscene::kFilm +
        fmt::format("[[expect]]\nevent = '{}'\nwhere.detail = '{}'\ncount = 0", kind, detail));
  };
  CHECK_CONTAINS(never("refused", "no_jumps_left"), "did you mean 'no_jump_left'?");
  CHECK_CONTAINS(never("scene", "twoo"), "did you mean 'two'?");
  CHECK_CONTAINS(never("cue", "one"), "unknown detail 'one'");
  CHECK_CONTAINS(never("dodged", "mele"), "did you mean 'melee'?");
  CHECK_CONTAINS(never("fire", "granade"), "did you mean 'grenade'?");
  CHECK_CONTAINS(never("land", "hard"), "a 'land' event has none");
  for (const auto& [kind, detail] : {std::pair("refused", "dead"),
                                     {"refused", "no_*"},
                                     {"scene", "two"},
                                     {"cue", "d"},
                                     {"land", "*"}}) {
    BOOST_CHECK_EQUAL(never(kind, detail), "accepted");
  }
}

BOOST_AUTO_TEST_CASE(impossible_values_in_the_3d_world_are_refused_with_their_place) {
  const auto film = [](const std::string& keys) {
    return kWalker +
           placed("cutscene", "c", "scenes = [{ name = 's', duration = 1, " + keys + " }]");
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {actor("p", "0, 0, 28", "walk = {}\ncircle = { radius = -1 }"), "'radius' must be above 0"},
      {actor("p", "0, 0, 28", "circle = {}"), "needs [actor.walk]"},
      {water::pool(9, 0), "'min' must not be above 'max'"},
      {trap_plate::kPlate + "open = -1", "'open' must be at least 0"},
      {breakable_wall::kWall + "parts = 0", "'parts' must be at least 1"},
      {breakable_wall::kWall + "hole = { min = [0, 0, 0], max = [9, 9, 9] }", "must lie inside"},
      {placed("breakable_wall", "w", "min = [0, 0, 0]\nmax = [0, 9, 9]"), "thickness"},
      {paradox_box::boxes("radius = -1"), "'radius' must be at least 0"},
      {leaves::tree("rate = 1e6"), "limit of 1000000 live leaves"},
      {film("cues = [{ percent = 120, name = 'x' }]"), "'percent' must be at most 100"},
      {film("keyframes = [{ actor = 'q' }]"), "'q', which is no actor"},
      {film("keyframes = [{ actor = 'p', position = [9, 0, 0] }]"), "units inside the level"},
      {placed("credits", "c", "blocks = [{}]"), "needs a 'title' or 'lines'"}};
  for (const auto& [text, cause] : cases) {
    const std::string refusal = refusal_of(level(1) + text);
    CHECK_CONTAINS(refusal, "test.toml:");
    CHECK_CONTAINS(refusal, cause);
  }
}

}  // namespace tickproof::test
