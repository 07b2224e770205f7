#include "sim/geometry/hull.hpp"
#include "sim/geometry/sight.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

Vec3 somewhere(Random& random, double reach) {
  Vec3 point;
  for (double& coordinate : point) coordinate = random.uniform(-reach, reach);
  return point;
}

/// On a coarse lattice, so that rays meet edges, corners and planes exactly.
Vec3 on_lattice(Random& random) { return (somewhere(random, 4).array().round() * 64).matrix(); }

std::optional<TriangleHit> cast_at_every_triangle(const Mesh& mesh, const Vec3& from,
                                                  const Vec3& to) {
  std::optional<TriangleHit> first;
  for (TriangleId id = 0; id < mesh.size(); ++id) {
    const double fraction = touch(mesh[id], mesh[id], from, to - from)[0];
    if (fraction < (first ? first->fraction : kInfinity)) first = {fraction, id};
  }
  return first;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(geometry)

BOOST_AUTO_TEST_CASE(a_segment_touches_either_side_edges_ends_and_along_the_plane) {
  const Triangle wall{{100, 0, 0}, {100, 100, 0}, {100, 0, 100}};
  const auto fraction = [&](const Vec3& from, const Vec3& to) {
    const double found = touch(Triangle{from, from, from}, wall, from, to - from)[1];
    return found == kInfinity ? -1 : found;
  };
  BOOST_CHECK_EQUAL(fraction({0, 10, 10}, {400, 10, 10}), 0.25);
  BOOST_CHECK_EQUAL(fraction({400, 10, 10}, {0, 10, 10}), 0.75);
  BOOST_CHECK_EQUAL(fraction({0, 50, 50}, {200, 50, 50}), 0.5);
  BOOST_CHECK_EQUAL(fraction({0, 50, 50.001}, {200, 50, 50.001}), -1);
  BOOST_CHECK_EQUAL(fraction({0, 10, 10}, {100, 10, 10}), 1);
  BOOST_CHECK_EQUAL(fraction({0, 10, 10}, {99.999, 10, 10}), -1);
  BOOST_CHECK_EQUAL(fraction({100, 10, 10}, {200, 10, 10}), 0);
  BOOST_CHECK_EQUAL(fraction({101, 10, 10}, {200, 10, 10}), -1);
  BOOST_CHECK_EQUAL(fraction({100, -100, 10}, {100, 100, 10}), 0.5);
  BOOST_CHECK_EQUAL(fraction({100, -100, 101}, {100, 100, 101}), -1);
}

BOOST_AUTO_TEST_CASE(no_ray_slips_through_the_edges_of_a_closed_shape) {
  Random random(1, "edges");
  for (const double far_away : {0.0, 1e6}) {
    Mesh mesh;
    const Vec3 centre = Vec3::Constant(far_away) + somewhere(random, 10);
    add_box(mesh, Box::around(centre, {33.3, 1.7, 977.1}));
    const Level level(mesh);
    for (int ray = 0; ray < 2000; ++ray) {
      const Triangle& face = mesh[random.below(mesh.size())];
      const Vec3 on_edge = face.a + random.uniform() * (face.c - face.a);
      const Vec3 from = centre + somewhere(random, 0.8);
      BOOST_REQUIRE(level.blocks(from, from + 3 * (on_edge - from)));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_index_and_the_cache_of_blockers_change_no_answer) {
  Random random(1, "soup");
  for (const double far_away : {0.0, 1e7}) {
    const Vec3 origin = Vec3::Constant(far_away);
    Mesh mesh;
    for (int i = 0; i < 12; ++i) {
      const Vec3 corner = origin + on_lattice(random);
      add_box(mesh, {corner, corner + Vec3(64, 0, 128)});
      for (int j = 0; j < 4; ++j) {
        const Vec3 a = origin + somewhere(random, 256);
        mesh.push_back({a, a + somewhere(random, 60), a + somewhere(random, 60)});
      }
    }
    const Scenery scenery(std::make_shared<const Level>(mesh));
    Sight sight(scenery);
    int blocked = 0;
    for (int shot = 0; shot < 1000; ++shot) {
      const Vec3 eye = origin + on_lattice(random) * (shot % 10 == 0 ? 1000 : 1);
      std::array<Vec3, 6> points;
      std::size_t first_visible = 6;
      for (std::size_t i = 6; i-- > 0;) {
        points.at(i) = origin + on_lattice(random);
        const auto wanted = cast_at_every_triangle(mesh, eye, points.at(i));
        const auto found = scenery.level().cast(eye, points.at(i));
        BOOST_REQUIRE_EQUAL(found.has_value(), wanted.has_value());
        BOOST_REQUIRE(!found || found->triangle == wanted->triangle);
        blocked += wanted ? 1 : 0;
        if (!wanted) first_visible = i;
      }
      sight.look_from(eye);
      BOOST_REQUIRE_EQUAL(sight.first_visible(points), first_visible);
      BOOST_REQUIRE_EQUAL(sight.hides(points[5]), scenery.blocks(eye, points[5]));
    }
    BOOST_CHECK(blocked > 600 && blocked < 5400);
  }
}

BOOST_AUTO_TEST_CASE(the_index_finds_exactly_the_triangles_near_a_box) {
  Random random(1, "near");
  Mesh mesh;
  std::vector<TriangleId> found;
  for (int round = 0; round < 40; ++round) {  // Odd and even counts, with and without an index.
    const Vec3 a = somewhere(random, 256);
    add_box(mesh, Box::around(on_lattice(random), {64, 64, 64}));
    mesh.push_back({a, a + somewhere(random, 60), a + somewhere(random, 60)});
    const Box region = Box::spanning(a, somewhere(random, 256));
    std::vector<TriangleId> wanted;
    for (TriangleId id = 0; id < mesh.size(); ++id) {
      if (mesh[id].bounds().touches(region)) wanted.push_back(id);
    }
    Level(mesh).triangles_in(region, found);
    BOOST_REQUIRE(found == wanted);
  }
}

BOOST_AUTO_TEST_CASE(a_swept_box_stops_where_it_first_overlaps) {
  Random random(1, "sweeps");
  int contacts = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Triangle triangle{somewhere(random, 50), somewhere(random, 50), somewhere(random, 50)};
    const Hull hull(triangle, {16, 8, 28});
    const Vec3 from = somewhere(random, 100);
    const Vec3 move = somewhere(random, 60) - from;
    if (hull.overlap(from)) continue;
    const std::optional<Contact> contact = hull.sweep(from, move);
    const double stop = contact ? contact->fraction : 1;
    for (int step = 0; step <= 20; ++step)
      BOOST_REQUIRE(!hull.overlap(from + stop * step / 20 * move));
    if (!contact) continue;
    ++contacts;
    BOOST_REQUIRE(Hull(triangle, {16.01, 8.01, 28.01}).overlap(from + stop * move));
  }
  BOOST_CHECK_GT(contacts, 100);
}

BOOST_AUTO_TEST_CASE(the_grid_finds_exactly_the_boxes_that_touch) {
  Random random(1, "grid");
  BoxGrid grid;
  std::vector<Box> boxes(200);
  std::vector<BoxGrid::Id> found;
  const auto any_box = [&] {
    const double size = random.below(20) == 0 ? 3000 : 200;
    const Vec3 centre = somewhere(random, 1000);
    return Box::around(centre, somewhere(random, size).cwiseAbs());
  };
  for (int round = 0; round < 1000; ++round) {
    const auto moved = static_cast<BoxGrid::Id>(round < 200 ? round : random.below(200));
    grid.put(moved, boxes[moved] = round % 7 == 0 ? Box() : any_box());
    const Box region = any_box();
    std::vector<BoxGrid::Id> wanted;
    for (BoxGrid::Id id = 0; id < boxes.size(); ++id) {
      if (boxes[id].touches(region)) wanted.push_back(id);
    }
    grid.touching(region, found);
    BOOST_REQUIRE(found == wanted);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
