#include "sim/geometry/terrain.hpp"

#include "sim/base/random.hpp"
#include "sim/mechanics/pixel/step.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

Terrain solid_map(int width, int height) {
  Terrain terrain(width, height);
  terrain.paint(Stencil::rectangle({0, 0}, {width - 1, height - 1}), {}, true);
  return terrain;
}

Pixel any_pixel(int least, int most) {
  const int x = any_integer(least, most);
  return {x, any_integer(least, most)};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(terrain)

BOOST_AUTO_TEST_CASE(a_crater_clears_the_pixels_within_its_radius_and_edges_clip_it) {
  for (const auto& [radius, pixels] : {std::pair(1, 5), {2, 13}, {3, 29}, {5, 81}, {10, 317}}) {
    BOOST_CHECK_EQUAL(solid_map(130, 130).paint(Stencil::disc(radius), {64, 63}, false), pixels);
  }
  // A quarter of 317, with both half axes and the centre: (317 - 41) / 4 + 21.
  BOOST_CHECK_EQUAL(solid_map(130, 70).paint(Stencil::disc(10), {0, 0}, false), 90);
  BOOST_CHECK_EQUAL(Terrain(130, 70).paint(Stencil::disc(10), {129, 69}, true), 90);
  BOOST_CHECK_EQUAL(solid_map(130, 70).paint(Stencil::disc(10), {-11, 5}, false), 0);
}

BOOST_AUTO_TEST_CASE(painting_and_its_edits_agree_with_a_byte_a_pixel) {
  constexpr int kWidth = 150;
  constexpr int kHeight = 70;
  for_random_inputs(30, [] {
    Terrain terrain(kWidth, kHeight);
    Bytes plain = terrain.bytes();
    Bytes replayed = plain;
    for (int disc = 0; disc < 6; ++disc) {
      const Pixel at = any_pixel(-20, 170);
      const int radius = any_integer(0, 80);
      const std::uint8_t solid = any_integer(0, 1);
      std::int64_t changed = 0;
      bool overlaps = false;
      for (int i = 0; i < kWidth * kHeight; ++i) {
        const Pixel offset{i % kWidth - at.x, i / kWidth - at.y};
        if (offset.x * offset.x + offset.y * offset.y > radius * radius) continue;
        overlaps |= plain[i] != 0;
        changed += std::exchange(plain[i], solid) != solid ? 1 : 0;
      }
      ensure(terrain.overlaps(Stencil::disc(radius), at) == overlaps);
      std::vector<TerrainEdit> edits;
      ensure(terrain.paint(Stencil::disc(radius), at, solid != 0, &edits) == changed);
      for (const TerrainEdit& edit : edits) {
        for (int x = edit.x0; x <= edit.x1; ++x, --changed) replayed[edit.y * kWidth + x] = solid;
      }
      ensure(changed == 0 && terrain.bytes() == plain && replayed == plain);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_cast_that_skips_tiles_stops_where_single_steps_do) {
  Random random(1, "casts");
  Terrain terrain(500, 300);
  const auto any_point = [&](int line) {
    const double x = random.uniform(-100, 600);
    const Vec2 point(x, random.uniform(-100, 400));
    // Lines between points of a coarse grid pass through many exact corners.
    return line % 2 == 0 ? point : Vec2((point / 16).array().round() * 16);
  };
  for (int disc = 0; disc < 14; ++disc) {
    terrain.paint(Stencil::disc(disc * 2), Pixel::at(any_point(disc)), true);
  }
  int hits = 0;
  for (int line = 0; line < 1500; ++line) {
    const Vec2 from = any_point(line);
    const Vec2 way = any_point(line) - from;
    if (terrain.solid(Pixel::at(from))) continue;
    const auto stepped = trace(from, way, [&](Pixel pixel) { return terrain.solid(pixel); });
    const auto cast = terrain.cast(from, way);
    BOOST_REQUIRE_EQUAL(cast.has_value(), stepped.has_value());
    if (!cast) continue;
    ++hits;
    BOOST_REQUIRE(cast->pixel == stepped->pixel && cast->before == stepped->before);
    BOOST_REQUIRE_EQUAL(cast->fraction, stepped->fraction);
  }
  BOOST_CHECK_GT(hits, 100);
}

BOOST_AUTO_TEST_CASE(nothing_leaks_through_a_diagonal_wall_and_corners_go_vertically_first) {
  Terrain terrain(200, 200);
  for (int x = 0; x < 200; ++x) terrain.paint(Stencil::disc(0), {x, 199 - x}, true);
  const auto hit = terrain.cast({0.5, 0.5}, {199, 199});
  BOOST_REQUIRE(hit);
  BOOST_CHECK(hit->pixel == (Pixel{99, 100}) && hit->before == (Pixel{99, 99}));
}

BOOST_AUTO_TEST_CASE(a_copy_shares_every_tile_that_it_has_not_changed) {
  const Terrain original = solid_map(4096, 2048);
  Terrain copy = original;
  BOOST_CHECK_EQUAL(copy.tiles_apart_from(original), 0);
  copy.paint(Stencil::disc(10), {64, 64}, false);
  BOOST_CHECK_EQUAL(copy.tiles_apart_from(original), 4);
  BOOST_CHECK_EQUAL(original.count_solid(), 4096 * 2048);
  BOOST_CHECK_EQUAL(copy.count_solid(), 4096 * 2048 - 317);
}

BOOST_AUTO_TEST_CASE(the_step_rule_runs_on_any_map_even_while_compiling) {
  using enum pixel::StepOutcome;
  // From a floor at y = 0 into a column with its own floor and ceiling.
  constexpr auto kInto = [](int floor, int ceiling) {
    return pixel::step({}, 0, -1, 1, [=](int /*x*/, int y) { return y >= floor || y <= ceiling; });
  };
  static_assert(kInto(0, -99).outcome == level);
  BOOST_CHECK(kInto(-6, -99).outcome == climbed && kInto(-6, -99).y == -7);
  BOOST_CHECK(kInto(-7, -99).outcome == too_steep && kInto(-7, -99).x == 0);
  BOOST_CHECK(kInto(0, -17).outcome == level && kInto(0, -16).outcome == no_headroom);
  BOOST_CHECK(kInto(-3, -20).outcome == climbed && kInto(-3, -19).outcome == no_headroom);
  BOOST_CHECK(kInto(6, -99).outcome == descended && kInto(6, -99).y == 5);
  BOOST_CHECK(kInto(7, -99).outcome == fell && kInto(7, -99).y == -1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
