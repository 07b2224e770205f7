#include "sim/base/angles.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

/// A walker named p at the origin, on a floor with further `boxes`.
std::string walker(const std::string& boxes, const std::string& rest,
                   const std::string& ramps = "") {
  return fmt::format(R"(
    level = {{ box = [{}, {}], ramp = [{}] }}
    [[actor]]
    name = "p"
    position = [0, 0, 28]
    [actor.walk]
    {})",
                     kFloor, boxes, ramps, rest);
}

std::string input(const std::string& keys) { return "[[input]]\nactor = 'p'\n" + keys + "\n"; }

const std::string kForward = input("move = [1, 0]");
const std::string kJump = input("press = 'jump'");
// 30 degrees. A box of half-width 16 rests on it where its uphill edge touches.
const std::string kRamp = "{ min = [-2000, -500, 0], max = [2000, 500, 2309.401076758503] }";
const std::string kOnRamp = "p.position=[0, 0, 1191.9381427]";

std::string rate(int hertz) { return fmt::format("tick_rate={}", hertz); }

}  // namespace

BOOST_AUTO_TEST_SUITE(walk)

BOOST_AUTO_TEST_CASE(a_jump_follows_the_same_parabola_at_every_rate) {
  for (const int hertz : {10, 30, 60, 144}) {
    const Played run = play(walker("", kJump), {rate(hertz)});
    for (Tick tick = 0; tick <= run.last_tick(); ++tick) {
      const double time = static_cast<double>(tick) / hertz;
      CHECK_NEAR(run.at("p", tick).feet().z(), std::max(420 * time - 490 * time * time, 0.0), 1e-9);
    }
    BOOST_CHECK_EQUAL(run.all("land").size(), 1);
  }
}

BOOST_AUTO_TEST_CASE(semi_implicit_euler_moves_by_the_new_velocity) {
  const Played run = play(walker("", kJump), {"integrator=semi_implicit_euler"});
  CHECK_NEAR(run.at("p", 1).feet().z(), (420 - 980.0 / 60) / 60, 1e-12);
}

BOOST_AUTO_TEST_CASE(a_third_jump_is_refused_and_landing_restores_them) {
  std::string presses;
  for (const char* at : {"0", "0.1", "0.2", "2", "2.1"})
    presses += input(fmt::format("press = 'jump'\nat = {}", at));
  const Played run = play(walker("", presses), {"duration=3"});
  BOOST_CHECK_EQUAL(run.all("jump", "ground").size(), 2);
  BOOST_CHECK_EQUAL(run.all("jump", "air").size(), 2);
  BOOST_CHECK_EQUAL(run.all("refused", "no_jump_left").at(0).tick, 13);
}

BOOST_AUTO_TEST_CASE(an_idle_walker_does_not_creep_down_a_slope) {
  for (const char* facing : {"p.yaw=0", "p.yaw=180"}) {
    const Played run = play(walker("", "", kRamp), {kOnRamp, facing, "duration=10"});
    for (const auto& actors : run.ticks) BOOST_CHECK(actors[0].grounded);
    CHECK_NEAR((run.end("p").position - run.at("p", 0).position).norm(), 0, 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(seams_between_floor_cubes_do_not_snag) {
  std::string cubes;
  for (int x = -64; x < 704; x += 64) {
    for (int y = -64; y < 704; y += 64) {
      cubes += fmt::format("{{ min = [{}, {}, 0], max = [{}, {}, 64] }},", x, y, x + 64, y + 64);
    }
  }
  for (const char* facing : {"p.yaw=0", "p.yaw=45", "p.yaw=10"}) {
    const Played run =
        play(walker(cubes, kForward), {"p.position=[0, 0, 92]", facing, "duration=2"});
    for (Tick tick = 1; tick <= 120; ++tick) {
      const Actor& now = run.at("p", tick);
      CHECK_NEAR((now.position - run.at("p", tick - 1).position).norm(), 5, 1e-9);
      BOOST_CHECK(now.grounded && now.position.z() == 92);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_ceiling_ends_the_rise_at_once) {
  const Played run = play(walker("{ min = [-99, -99, 80], max = [99, 99, 90] }", kJump),
                          {"p.walk.jump_speed=400"});
  CHECK_NEAR(run.at("p", 4).feet().z(), 24, 1e-9);
  BOOST_CHECK_EQUAL(run.at("p", 4).velocity.z(), 0);
  BOOST_CHECK_LT(run.at("p", 5).feet().z(), 24);
  BOOST_CHECK_LE(run.all("land").at(0).tick, 20);
}

BOOST_AUTO_TEST_CASE(following_a_slope_does_not_cancel_a_jump) {
  for (const char* facing : {"p.yaw=0", "p.yaw=180"}) {
    const Played run =
        play(walker("", kForward + input("press = 'jump'\nat = 0.5"), kRamp), {kOnRamp, facing});
    for (Tick tick = 0; tick <= 30; ++tick) BOOST_CHECK(run.at("p", tick).grounded);
    CHECK_NEAR(std::abs(run.at("p", 30).position.x()), 150, 1e-6);
    BOOST_CHECK(!run.at("p", 31).grounded);
    CHECK_NEAR(run.at("p", 31).position.z() - run.at("p", 30).position.z(), 7 - 490.0 / 3600, 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(steps_are_climbed_and_followed_up_to_the_step_height) {
  for (const int hertz : {10, 60, 144}) {
    const auto step = [&](double height, const std::string& start) {
      return play(
          walker(fmt::format("{{ min = [100, -99, 0], max = [200, 99, {}] }}", height), kForward),
          {rate(hertz), start});
    };
    const Played over = step(18, "p.yaw=0");
    CHECK_NEAR(over.end("p").position.x(), 300, 1e-6);
    BOOST_CHECK(over.all("land").empty());
    CHECK_NEAR(step(18.01, "p.yaw=0").end("p").position.x(), 84, 1e-6);
    BOOST_CHECK_EQUAL(step(18.01, "p.position=[150, 0, 46.01]").all("land").size(), 1);
  }
}

BOOST_AUTO_TEST_CASE(jumping_at_a_steep_slope_gains_no_ground) {
  std::string presses = kForward;
  for (int i = 0; i < 40; ++i) presses += input(fmt::format("press = 'jump'\nat = {}", i / 10.0));
  const Played run =
      play(walker("", presses, "{ min = [50, -99, 0], max = [550, 99, 866] }"), {"duration=7"});
  for (const auto& actors : run.ticks) BOOST_CHECK_LT(actors[0].feet().z(), 218);
  CHECK_NEAR(run.end("p").feet().z(), 0, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_crevice_between_steep_slopes_is_ground) {
  const Played run = play(walker("", "",
                                 "{ min = [0, -99, 0], max = [100, 99, 300] }, { min = [-100, -99, "
                                 "0], max = [0, 99, 300], uphill = '-x' }"),
                          {"p.position=[20, 0, 300]", "duration=3"});
  BOOST_CHECK_EQUAL(run.all("land").size(), 1);
  BOOST_CHECK(run.end("p").grounded);
  CHECK_NEAR(run.end("p").feet().z(), 48, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_thin_wall_stops_any_speed) {
  const Played run = play(walker("{ min = [100, -99, 0], max = [100, 99, 200] }", kForward),
                          {"p.walk.speed=100000", rate(10)});
  CHECK_NEAR(run.end("p").position.x(), 84, 1e-6);
}

BOOST_AUTO_TEST_CASE(the_stick_is_forward_and_left_and_capped) {
  const Played run = play(walker("", input("move = [3, 4]\nuntil = 0.5")), {"p.yaw=90"});
  CHECK_NEAR(run.end("p").position.x(), -120, 1e-9);
  CHECK_NEAR(run.end("p").position.y(), 90, 1e-9);
}

BOOST_AUTO_TEST_CASE(starting_inside_something_is_an_error_that_names_both) {
  CHECK_CONTAINS(refusal_of(walker("", ""), {"p.position.z=27.8"}),
                 "p walks, but starts 0.2 units inside the level");
  const std::string pair = walker("", "[[actor]]\nname = 'crate'\nposition = [31, 0, 28]");
  CHECK_CONTAINS(refusal_of(pair), "p walks, but starts 1 units inside crate");
  BOOST_CHECK_EQUAL(refusal_of(pair, {"crate.position.x=32"}), "accepted");
  BOOST_CHECK_EQUAL(refusal_of(pair, {"p.walk.collide_with_actors=false"}), "accepted");
  CHECK_NEAR(play(walker("", ""), {"p.position.z=27.95"}).end("p").feet().z(), 0, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_rider_keeps_its_place_whatever_its_name) {
  for (const std::string rider : {"a", "z"}) {
    const Played run = play(
        walker("", fmt::format("[[actor]]\nname = '{}'\nposition = [3, 0, 84]\n[actor.walk]\n{}",
                               rider, kForward)));
    CHECK_NEAR(run.end(rider).position.x(), 303, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(no_walker_ends_a_tick_inside_random_clutter) {
  for_random_inputs(150, [] {
    std::array<std::string, 2> shapes;
    for (int i = any_integer(5, 30); i > 0; --i) {
      const Vec2 at = heading(any_number(0, 360)) * any_number(170, 400);
      const double half = any_number(1, 100);
      const double bottom = any_integer(0, 3) == 0 ? any_number(0, 90) : 0;
      const double top = bottom + any_number(1, 150);
      const bool is_ramp = any_integer(0, 1) == 1;
      shapes.at(is_ramp ? 1 : 0) += fmt::format(
          "{{ min = [{}, {}, {}], max = [{}, {}, {}] {} }},", at.x() - half, at.y() - half, bottom,
          at.x() + half, at.y() + half, top,
          is_ramp ? fmt::format(", uphill = '{}'",
                                std::array{"+x", "-x", "+y", "-y"}.at(any_integer(0, 3)))
                  : "");
    }
    std::string inputs = kForward + input(fmt::format("turn = {}", any_number(-90, 90)));
    for (int i = 0; i < 6; ++i)
      inputs += input(fmt::format("press = 'jump'\nat = {}", any_number(0, 4)));
    const Played run =
        play(walker(shapes[0], inputs, shapes[1]), {rate(any_integer(10, 144)), "duration=4"});
    for (const auto& actors : run.ticks) ensure(actors[0].feet().z() > -1e-4);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
