#include "sim/base/text.hpp"
#include "sim/run/run.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

/// Six lines. The player walks along +X at 300 if given `kWalks`.
const std::string kPlayer = fmt::format(
    "level.box = [{}]\n[[actor]]\nname = 'player'\nposition = [0, 0, 28]\n[actor.walk]\n\n",
    kFloor);
const std::string kWalks = "[[input]]\nactor = 'player'\nmove = [1, 0]\n";

std::string input(const std::string& keys) { return "[[input]]\nactor = 'player'\n" + keys + "\n"; }

/// What failed, or "passed".
std::string verdict(const std::string& toml) {
  std::vector<std::string> lines;
  for (const Failure& failure : run_scenario(scenario_from(toml))) lines.push_back(failure.line());
  return lines.empty() ? "passed" : joined(lines, "\n");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scenario)

BOOST_AUTO_TEST_CASE(bad_values_are_refused_with_their_place_and_cause) {
  for (const auto& [lines, message] : std::vector<std::pair<std::string, std::string>>{
           {"sped = 1", "test.toml:7:1: unknown key 'sped'; did you mean 'speed'?"},
           {"Speed = 1", "did you mean 'speed'?"},
           {"speed = '300'", "test.toml:7:1: 'speed' must be a number, not \"300\""},
           {"speed = true", "'speed' must be a number, not true"},
           {"speed = nan", "'speed' must be a finite number"},
           {"speed = -1", "'speed' must be at least 0, not -1"},
           {"air_jumps = 1.5", "'air_jumps' must be a whole number"},
           {"collide_with_actors = 1", "must be true or false"},
           {"speed = ", "test.toml:7:"},
           {"[actor.wlak]", "did you mean 'walk'?"},
           {"[[actor]]\nname = 'player'\nposition = [0, 0, 0]",
            "test.toml:8:1: duplicate name 'player'"},
           {"[[actor]]\nname = 'imp'", "'position' is missing"},
           {"[[actor]]\nname = 'imp'\nposition = [0, 0]", "a list of 3 numbers"},
           {"[input]\nactor = 'player'", "write [[input]]"},
           {"[[input]]\nactor = 'playr'\nturn = 1",
            "test.toml:8:1: 'actor' names 'playr', which is no actor; did you mean 'player'?"},
           {input("press = 'jmup'"), "did you mean 'jump'?"},
           {input("at = 1"), "this input does nothing"},
           {input("turn = 1\nat = 1\nuntil = 0.5"), "'until' must be later than 'at'"},
           {input("turn = 1\nafter = { event = 'lands' }"), "did you mean 'land'?"},
           {"[[expect]]\nevent = 'jumps'\ncount = 0", "unknown event 'jumps'"},
           {"[[expect]]\nevent = 'jump'\ncount = 0\nwhere = { subject = 'playr' }",
            "unknown name 'playr'"},
           {"[[expect]]\nevent = 'jump'\ncount = 0\nwhere = { detail = 'aire' }",
            "did you mean 'air'?"},
           {"[[expect]]\nevent = 'death'\ncount = 0\nwhere.detail = 'kiled'",
            "did you mean 'killed'?"},
           {"[[expect]]\nhit = { weapon = 'autoaym' }\ncount = 0", "did you mean 'autoaim'?"},
           {"[[expect]]\nvalue = 'player.x'", "needs either 'near'"},
           {"[[expect]]\nvalue = 'player.x'\nmin = 2\nmax = 1", "'min' must not be above 'max'"},
           {"[[expect]]\nvalue = 'player.x'\nmin = 2\nwhen = 'allways'", "'when' must be"},
           {"[[expect]]\ncount = 1", "exactly one of"}}) {
    CHECK_CONTAINS(refusal_of(kPlayer + lines), message);
  }
  CHECK_CONTAINS(refusal_of("# nothing"), "this scenario is empty");
  CHECK_CONTAINS(refusal_of("duration = 1e9"), "limit of 100000000 ticks");
  CHECK_CONTAINS(refusal_of("level.box = [{ min = [1, 0, 0], max = [0, 1, 1] }]"),
                 "'min' must not be above 'max'");
}

BOOST_AUTO_TEST_CASE(a_key_of_very_many_parts_is_refused_but_dots_in_text_are_not) {
  std::string dotted = "a";
  for (int i = 0; i < 200'000; ++i) dotted += ".a";
  CHECK_CONTAINS(refusal_of(dotted + " = 1"), "nested past the limit");
  BOOST_CHECK_EQUAL(refusal_of(fmt::format("# {0}\ndescription = \"\\\"{0}\"", dotted)),
                    "accepted");
}

BOOST_AUTO_TEST_CASE(overrides_that_need_each_other_are_judged_together) {
  const std::string toml = "level.box = [{ min = [0, 0, 0], max = [8, 8, 8] }]";
  const auto span = [&](const std::vector<std::string>& overrides) {
    const Box box = scenario_from(toml, overrides).setup.level->bounds();
    return std::pair(box.min.x(), box.max.x());
  };
  const std::string min = "level.box.0.min.x=";
  const std::string max = "level.box.0.max.x=";
  BOOST_CHECK(span({min + "20", max + "28"}) == std::pair(20.0, 28.0));
  BOOST_CHECK(span({max + "-20", min + "-28"}) == std::pair(-28.0, -20.0));
  BOOST_CHECK(span({min + "20", max + "28", min + "4"}) == std::pair(4.0, 28.0));
  CHECK_CONTAINS(refusal_of(toml, {min + "20", max + "19"}), "must not be above 'max'");
}

BOOST_AUTO_TEST_CASE(overrides_reach_any_value_and_are_checked_alike) {
  const Played run =
      play(kPlayer + kWalks, {"p*.walk.speed=100", "player.position.y=7", "tick_rate=10",
                              "input.0.until=.5", "level.box.0.max.z=-10"});
  BOOST_CHECK(run.end("player").position == Vec3(50, 7, 18));
  CHECK_CONTAINS(refusal_of(kPlayer, {"player.walk.speed=-1"}),
                 "override player.walk.speed=-1: 'speed' must be at least 0");
  CHECK_CONTAINS(refusal_of(kPlayer, {"playr.walk.speed=1"}), "did you mean 'player'?");
  CHECK_CONTAINS(refusal_of(kPlayer, {"player.autoaim.width=1"}), "player has no 'autoaim'");
  CHECK_CONTAINS(refusal_of(kPlayer, {"tick_rat=1"}), "did you mean 'tick_rate'?");
}

BOOST_AUTO_TEST_CASE(the_resolved_scenario_reads_back_as_itself) {
  const Value first = resolved(
      scenario_from("description = \"a \\\"b\\\"\\n\"\n" + kPlayer + kWalks, {"player.yaw=0.1"}));
  BOOST_CHECK(resolved(scenario_from(toml_document(first))) == first);
  CHECK_CONTAINS(toml_document(first), "step_height = 18");
}

BOOST_AUTO_TEST_CASE(an_input_acts_from_the_tick_after_at_to_the_tick_of_until) {
  const Played run = play(kPlayer + input("move = [1, 0]\nat = 0.5\nuntil = 0.8"));
  BOOST_CHECK_EQUAL(run.at("player", 30).position.x(), 0);
  BOOST_CHECK_EQUAL(run.at("player", 31).position.x(), 5);
  BOOST_CHECK_EQUAL(run.at("player", 48).position.x(), 90);
  BOOST_CHECK_EQUAL(run.at("player", 49).position.x(), 90);
}

BOOST_AUTO_TEST_CASE(the_latest_held_input_wins_and_an_earlier_one_resumes) {
  const Played run = play(kPlayer + input("move = [0, 1]\nat = 0.25\nuntil = 0.5") + kWalks);
  BOOST_CHECK(run.end("player").position == Vec3(225, 75, 28));
}

BOOST_AUTO_TEST_CASE(turning_across_180_degrees_takes_the_short_way) {
  CHECK_NEAR(play(kPlayer + input("turn = 60"), {"player.yaw=179"}).at("player", 2).yaw, -179,
             1e-12);
}

BOOST_AUTO_TEST_CASE(after_counts_from_the_nth_event) {
  const Played run = play(kPlayer + input("press = 'jump'") + input("press = 'jump'\ntick = 10") +
                          input("look = [90, 0]\nat = 0.1\nafter = { event = 'jump', nth = 2 }"));
  BOOST_CHECK_EQUAL(run.at("player", 16).yaw, 0);
  BOOST_CHECK_EQUAL(run.at("player", 17).yaw, 90);
}

BOOST_AUTO_TEST_CASE(a_run_does_not_pass_because_nothing_happened) {
  const std::string fires = kPlayer + input("press = 'fire'");
  CHECK_CONTAINS(verdict(fires), "player's 'fire' was refused on tick 1 (no_mechanic)");
  BOOST_CHECK_EQUAL(verdict(fires + "may_refuse = true"), "passed");
  BOOST_CHECK_EQUAL(verdict(fires + "[[expect]]\nevent = 'refused'"), "passed");
  CHECK_CONTAINS(
      verdict(fires + "[[expect]]\nevent = 'refused'\ncount = [0, 1]\nwhere = { detail = 'dead' }"),
      "was refused");
  CHECK_CONTAINS(verdict(kPlayer + input("turn = 1\nafter = { event = 'land' }")),
                 "waits for 'land'");
  CHECK_CONTAINS(verdict(kPlayer + input("press = 'jump'\nat = 1")), "the run ends on tick 60");
  CHECK_CONTAINS(verdict(kPlayer + "[[expect]]\nevent = 'jump'\ncount = 0\nduring = [2, 3]"),
                 "checks nothing");
  CHECK_CONTAINS(verdict(kPlayer + "[[expect]]\nvalue = 'player.x'\nnear = 0\nwhen = 2"),
                 "nothing for 'player' on tick 120");
  BOOST_CHECK_THROW(verdict(kPlayer + "[[expect]]\nvalue = 'player.helth'\nmin = 0"), InputError);
}

BOOST_AUTO_TEST_CASE(each_kind_of_expectation_can_pass_and_fail) {
  const std::string scene = kPlayer + kWalks + input("press = 'jump'\nat = 0.5") + "[[expect]]\n";
  for (const auto& [keys, holds, breaks, message] : std::vector<std::array<std::string, 4>>{
           {"value = 'player.x'\nwithin = 1\nnear = ", "301", "301.1",
            "player.x is 300 on tick 60, but must be within 1 of 301.1"},
           {"value = 'player.x'\nnear = 150\nwhen = ", "0.51", "0.49", "is 145 on tick 29"},
           {"value = 'player.x'\nwhen = 'always'\nmax = ", "300", "12", "is 15 on tick 3"},
           {"value = 'player.x'\nwhen = 'always'\nmin = 150\nduring = ", "[0.5, 1]", "[0.49, 1]",
            "tick 29"},
           {"value = 'player.z'\nwhen = 'ever'\nmin = ", "117", "119", "comes closest on tick 56"},
           {"value = 'player.x'\nwhen = 'never'\nmin = ", "301", "300",
            "must never be at least 300"},
           {"value = 'player.yaw'\nnear = ", "360", "180", "player.yaw is 0"},
           {"actor = 'player'\ninside.min = [0, 0, 0]\ninside.max = ", "[300, 0, 200]",
            "[300, 0, 28]", "must be inside"},
           {"event = 'jump'\ncount = ", "[1, 2]", "0", "but found 1 (tick 31: player ground)"},
           {"event = 'jump'\nduring = ", "[0.52, 0.52]", "[0, 0.5]",
            "on ticks 0 to 30, but found 0"},
           {"event = 'jump'\nwhere.detail = ", "'gr*'", "'air'", "not matching: tick 31"},
           {"event = 'jump'\nwhere.value = ", "420", "[0, 419]", "found 0"},
           {"hit = {}\ncount = ", "0", "1", "expected 1 hit"}}) {
    BOOST_CHECK_EQUAL(verdict(fmt::format("{}{}{}", scene, keys, holds)), "passed");
    CHECK_CONTAINS(verdict(fmt::format("{}{}{}", scene, keys, breaks)), message);
  }
}

BOOST_AUTO_TEST_CASE(a_copy_of_a_world_steps_on_alone_to_the_same_bits) {
  World world =
      world_from(kPlayer + kWalks + input("turn = 31") + input("press = 'jump'\nat = 0.6"));
  while (world.tick() < 30) world.step();
  World fork = world;
  while (world.tick() < 60) world.step();
  BOOST_CHECK_EQUAL(fork.tick(), 30);
  while (fork.tick() < 60) fork.step();
  BOOST_CHECK(fork.actor(0).position == world.actor(0).position);
  BOOST_CHECK(!fork.actor(0).grounded);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
