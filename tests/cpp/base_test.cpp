#include <cmath>

#include "sim/base/angles.hpp"
#include "sim/base/text.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {

BOOST_AUTO_TEST_SUITE(base)

BOOST_AUTO_TEST_CASE(timers_end_on_the_same_instant_at_every_rate) {
  for (const auto& [hertz, ten_seconds, hundredth] :
       {std::tuple(50, 500, 550), {60, 600, 660}, {144, 1440, 1584}}) {
    const Clock clock{static_cast<double>(hertz)};
    BOOST_CHECK_EQUAL(clock.ticks_in(10), ten_seconds);
    BOOST_CHECK_EQUAL(clock.ticks_in(100 * 0.11), hundredth);
  }
  BOOST_CHECK_EQUAL(Clock{100}.tick_at(0.29), 29);  // 0.29 * 100 rounds to just under 29.
  BOOST_CHECK_EQUAL(Clock{100}.ticks_in(0.07), 7);  // And 0.07 * 100 to just over 7.
}

BOOST_AUTO_TEST_CASE(quarter_turns_are_exact) {
  const std::array<Vec2, 4> axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  for (int quarter = -12; quarter <= 12; ++quarter) {
    const Vec2& axis = axes.at((quarter + 12) % 4);
    BOOST_CHECK(heading(90.0 * quarter) == axis);
    BOOST_CHECK_EQUAL(yaw_of(axis), wrap_degrees(90.0 * quarter));
  }
  BOOST_CHECK_EQUAL(wrap_degrees(-180), 180);
  BOOST_CHECK_EQUAL(turn_between(179, -179), 2);
}

BOOST_AUTO_TEST_CASE(trigonometry_agrees_with_the_standard_library) {
  for_random_inputs(500, [] {
    const double degrees = any_number(-1000, 1000);
    const SinCos ours = sin_cos(degrees);
    ensure(std::abs(ours.sin - std::sin(degrees * kPi / 180)) < 1e-14);
    ensure(std::abs(ours.cos - std::cos(degrees * kPi / 180)) < 1e-14);
    ensure(std::abs(turn_between(atan2_degrees(ours.sin, ours.cos), degrees)) < 1e-12);
  });
}

BOOST_AUTO_TEST_CASE(angles_between_equal_and_opposite_vectors_are_finite) {
  const Vec3 aim = Vec3(1, 1, 1).normalized();
  BOOST_CHECK_EQUAL(angle_between(aim, {100, 100, 100}), 0);
  BOOST_CHECK_EQUAL(angle_between(aim, {-100, -100, -100}), 180);
}

BOOST_AUTO_TEST_CASE(the_random_stream_is_splitmix64_and_belongs_to_its_name) {
  BOOST_CHECK_EQUAL(Random().next(), 0xe220a8397b1dcdafU);  // The algorithm's first value from 0.
  BOOST_CHECK_EQUAL(Random(1, "a").next(), Random(1, "a").next());
  BOOST_CHECK_NE(Random(1, "a").next(), Random(1, "b").next());
  BOOST_CHECK_NE(Random(1, "a").next(), Random(2, "a").next());
}

BOOST_AUTO_TEST_CASE(globs_match_whole_names) {
  BOOST_CHECK(matches_glob("w*", "w") && matches_glob("*a*b", "xaabab") &&
              matches_glob("w?", "w1"));
  BOOST_CHECK(!matches_glob("w*", "aw") && !matches_glob("w?", "w") && !matches_glob("w", "w1"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
