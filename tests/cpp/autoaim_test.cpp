#include "sim/base/angles.hpp"
#include "sim/mechanics/aim/rule.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

std::string target(const std::string& name, const Vec3& at, const std::string& more = "") {
  return fmt::format("[[actor]]\nname = '{}'\nposition = [{}, {}, {}]\n{}\n", name, at.x(), at.y(),
                     at.z(), more);
}

/// A shooter p whose eye is at the origin, facing +X, who fires on tick 1.
std::string shot_at(const std::string& targets, const std::string& boxes = "") {
  return fmt::format(R"(
    duration = 0.1
    level = {{ box = [{}] }}
    input = [{{ actor = "p", press = "fire" }}]
    [[actor]]
    name = "p"
    position = [0, 0, -13]
    [actor.autoaim]
    {})",
                     boxes, targets);
}

/// "target point", or " no_target".
std::string lock(const std::string& toml, const std::vector<std::string>& overrides = {}) {
  const Event aim = play(toml, overrides).all("aim").at(0);
  return aim.other + " " + aim.detail;
}

std::string wall(double y0, double y1, double z0, double z1) {
  return fmt::format("{{ min = [199, {}, {}], max = [199, {}, {}] }},", y0, z0, y1, z1);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(autoaim)

BOOST_AUTO_TEST_CASE(a_cones_bounds_hold_the_very_end_of_its_range) {
  aim::Rule rule;
  rule.range = 1e5;
  for (const double width : {0, 10, 360}) {
    rule.width = width;
    const Box bounds = aim::Cone(rule).bounds(aim::View(Vec3::Zero(), 0, 0));
    BOOST_CHECK(bounds.contains(Vec3(rule.range, 0, 0)));
  }
}

BOOST_AUTO_TEST_CASE(the_six_points_are_tried_in_order) {
  // The points are 15 to each side and 27 up and down. The shooter's right is -Y.
  const std::string imp = target("imp", {200, 0, 0});
  std::string walls;
  for (const auto& [point, y, z] : {std::tuple("centre", 0, 0),
                                    {"head", 0, 27},
                                    {"top_right", -15, 27},
                                    {"top_left", 15, 27},
                                    {"lower_right", -15, -27},
                                    {"lower_left", 15, -27}}) {
    const Played run = play(shot_at(imp, walls));
    BOOST_CHECK_EQUAL(run.all("aim").at(0).detail, point);
    BOOST_CHECK(run.all("aim").at(0).place == Vec3(200, y, z));
    BOOST_CHECK_EQUAL(run.end("imp").health, 90);
    walls += wall(y - 1, y + 1, z - 1, z + 1);
  }
  BOOST_CHECK_EQUAL(lock(shot_at(imp, walls)), " no_target");
}

BOOST_AUTO_TEST_CASE(the_edges_of_the_cone_count) {
  for (const double side : {1.0, -1.0}) {
    const auto at = [&](double yaw, double pitch) {
      const Vec2 rise = heading(side * pitch);
      return shot_at(target("imp", with_z(heading(side * yaw) * rise.x(), rise.y()) * 500));
    };
    BOOST_CHECK_EQUAL(lock(at(5, 0)), "imp centre");
    BOOST_CHECK_EQUAL(lock(at(5 + 1e-8, 0)), " no_target");
    BOOST_CHECK_EQUAL(lock(at(5, 60)), "imp centre");
    BOOST_CHECK_EQUAL(lock(at(0, 60 + 1e-8)), " no_target");
    BOOST_CHECK_EQUAL(lock(at(135, 0), {"p.autoaim.width=270"}), "imp centre");
    BOOST_CHECK_EQUAL(lock(at(135.001, 0), {"p.autoaim.width=270"}), " no_target");
    BOOST_CHECK_EQUAL(lock(at(180, 0), {"p.autoaim.width=360"}), "imp centre");
    BOOST_CHECK_EQUAL(lock(at(180, 0), {"p.autoaim.width=0"}), " no_target");
    BOOST_CHECK_EQUAL(lock(at(0, 90), {"p.autoaim.height=180"}), "imp centre");
  }
  BOOST_CHECK_EQUAL(lock(shot_at(target("imp", {1024, 0, 0}))), "imp centre");
  BOOST_CHECK_EQUAL(lock(shot_at(target("imp", {1024.001, 0, 0}))), " no_target");
}

BOOST_AUTO_TEST_CASE(a_hidden_target_is_passed_over_however_near) {
  const std::string near = target("a", {200, -30, 0});
  const std::string far = target("b", {400, 60, 0});
  const std::string screen = "{ min = [100, -100, -500], max = [100, 0, 500] }";
  BOOST_CHECK_EQUAL(lock(shot_at(near + far, screen), {"p.autoaim.width=30"}), "b centre");
  BOOST_CHECK_EQUAL(lock(shot_at(near, screen), {"p.autoaim.width=30"}), " no_target");
  BOOST_CHECK_EQUAL(lock(shot_at(near + far), {"p.autoaim.width=30"}), "a centre");
}

BOOST_AUTO_TEST_CASE(a_tie_goes_by_name_and_not_by_order) {
  const std::string a = target("a", {400, 20, 0});
  const std::string b = target("b", {400, -20, 0});
  BOOST_CHECK_EQUAL(lock(shot_at(a + b)), "a centre");
  BOOST_CHECK_EQUAL(lock(shot_at(b + a)), "a centre");
}

BOOST_AUTO_TEST_CASE(allies_and_the_dead_are_no_targets_but_an_ally_stops_the_shot) {
  const std::string pair =
      shot_at(target("friend", {100, 0, 0}, "team = 'red'") + target("foe", {300, 0, 0}));
  BOOST_CHECK_EQUAL(lock(pair), "friend centre");
  BOOST_CHECK_EQUAL(lock(pair, {"p.team=red"}), "foe centre");
  BOOST_CHECK_EQUAL(play(pair, {"p.team=red"}).end("friend").health, 90);
  BOOST_CHECK_EQUAL(play(pair, {"friend.health=0"}).end("foe").health, 90);
}

BOOST_AUTO_TEST_CASE(a_shot_hits_the_box_that_it_starts_in_but_never_its_shooter) {
  const std::string behind = target("b", {200, 0, 0});
  BOOST_CHECK_EQUAL(play(shot_at(behind)).hits.at(0).place.x(), 184);
  const Played run = play(shot_at(behind + target("a", {-5, 0, 0})));
  BOOST_CHECK_EQUAL(run.end("a").health, 90);
  BOOST_CHECK(run.hits.at(0).place == Vec3::Zero());
}

BOOST_AUTO_TEST_CASE(a_lock_is_not_remembered) {
  std::string toml =
      shot_at(target("imp", {200, 0, 0}) + target("rear", {-200, 0, 0}, "team = 'x'"));
  toml.replace(toml.find("input = ["), 9,
               "input = [{ actor = 'p', tick = 3, look = [180, 0], press = 'fire' }, ");
  const Played run = play(toml, {"p.team=x"});
  BOOST_CHECK_EQUAL(run.all("aim").at(1).detail, "no_target");
  BOOST_CHECK_EQUAL(run.end("imp").health, 90);
  BOOST_CHECK(run.hits.at(1).place == Vec3(-184, 0, 0));
}

BOOST_AUTO_TEST_CASE(the_cone_spans_the_180_degree_heading) {
  BOOST_CHECK_EQUAL(lock(shot_at(target("imp", with_z(heading(-179) * 300, 0))), {"p.yaw=179"}),
                    "imp centre");
}

BOOST_AUTO_TEST_CASE(two_who_shoot_on_one_tick_both_land) {
  const Played run = play(shot_at(target("q", {200, 0, -13}, "yaw = 180\n[actor.autoaim]")),
                          {"input.0.actor=*", "*.health=10"});
  BOOST_CHECK_EQUAL(run.all("death").size(), 2);
}

BOOST_AUTO_TEST_CASE(a_lock_agrees_with_the_angles_of_the_rule) {
  for_random_inputs(300, [] {
    const double yaw = any_number(-180, 180);
    const double pitch = any_number(-90, 90);
    const double width = any_number(1, 360);
    const double height = any_number(1, 180);
    Vec3 at;
    for (double& coordinate : at) coordinate = any_number(-800, 800);
    const Vec3 forward = with_z(heading(yaw) * heading(pitch).x(), heading(pitch).y());
    const Vec3 left = with_z(heading(yaw + 90), 0);
    const Vec2 level(at.dot(forward), at.dot(left));
    const double margin = std::min(
        {1024 - at.norm(), width / 2 - std::abs(yaw_of(level)),
         height / 2 - std::abs(atan2_degrees(at.dot(cross(forward, left)), level.norm()))});
    const Played run = play(
        shot_at(target("imp", at)),
        {fmt::format("p.yaw={}", yaw), fmt::format("p.pitch={}", pitch),
         fmt::format("p.autoaim.width={}", width), fmt::format("p.autoaim.height={}", height)});
    ensure(std::abs(margin) < 1e-6 || run.all("aim", "centre").empty() == (margin < 0));
    ensure(margin < 1e-6 || run.hits.size() == 1, "a lock in the open must hit");
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
