// Mechanics with a planted fault of each kind, which audit and hunt must find.
#include "sim/analysis/audit/audit.hpp"

#include "sim/analysis/hunt/hunt.hpp"
#include "sim/mechanics/builtin.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

/// Rings once, half a second in, for the first actor by name within 100.01 units of it.
class Bell final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("position", position_, "units", "").is(Geometry::point);
    fields.add("delay", delay_, "s", "").above(0);
    fields.add("paint", paint_, "", "Has no effect.");
    fields.add("loudness", loudness_, "", "Is only recorded.");
    fields.add("fault", fault_, "", "");
  }

  void start(World& /*world*/) override { shared_ticks_ = std::make_shared<Tick>(); }

  void react(World& world) override {
    const Tick waited = fault_ == "shares_state" ? ++*shared_ticks_ : world.tick();
    if (waited != (fault_ == "counts_ticks" ? 30 : world.clock().ticks_in(delay_))) return;
    for (ActorId nth = 0; nth < world.actors().size(); ++nth) {
      const Actor& actor = world.actor(fault_ == "file_order" ? nth : world.actors_by_name()[nth]);
      Vec3 away = actor.position - position_;
      if (fault_ == "floats")
        away = (actor.position.cast<float>() - position_.cast<float>()).cast<double>();
      if (away.norm() > 100.01 || (fault_ == "one_sided" && away.y() < 0)) continue;
      world.emit({.kind = "ring", .subject = name(), .other = actor.name, .value = loudness_});
      return;
    }
  }

 private:
  Vec3 position_{0, 0, 28};
  double delay_ = 0.5;
  double paint_ = 3;
  double loudness_ = 5;
  std::string fault_;
  std::shared_ptr<Tick> shared_ticks_;
};

struct Spell : Params {
  double power = 0;
  void declare(Fields& fields) override {
    fields.add("power", power, "", "").between(0, 1).required();
  }
};

/// Goes wrong after two spells at more than half power.
class Wand final : public Mechanic {
 public:
  void declare(Fields& fields) override { fields.add("fault", fault_, "", ""); }

  Refusal press(World& world, const Press& press) override {
    if (press.with<Spell>().power > 0.5) ++strain_;
    if (strain_ >= 2 && fault_ == "overflows") world.actor(actor()).health = kInfinity;
    return {};
  }

  [[nodiscard]] std::string broken_invariant(const World& /*world*/) const override {
    return strain_ >= 2 && fault_ == "snaps" ? "the wand has snapped" : "";
  }

 private:
  std::string fault_;
  int strain_ = 0;
};

Scenario faulty(const std::string& toml, const std::vector<std::string>& assignments = {}) {
  Registry registry = builtin_mechanics();
  const std::vector<EventType> rings{{.kind = "ring"}};
  registry.add(describe<Bell>({.key = "bell", .scope = Scope::placed, .events = rings}));
  registry.add(describe<Bell>(
      {.key = "gong", .scope = Scope::placed, .events = rings, .exempt = {.mirroring = true}}));
  registry.add(
      describe<Wand>({.key = "wand", .presses = {{"cast", "", Cloned<Params>::make<Spell>()}}}));
  std::vector<Override> overrides;
  overrides.reserve(assignments.size());
  for (const std::string& text : assignments) overrides.push_back(Override::parse(text));
  return parse_scenario(toml, "test.toml", std::make_shared<const Registry>(registry), overrides);
}

const std::string kBells = R"(
  bell = [{ name = "b" }]
  actor = [{ name = "ann", position = [100.02, 0, 28] }, { name = "bob", position = [0, 60, 28] },
           { name = "cat", position = [-60, 0, 28] }]
)";

/// A walker on a floor, between `before` and `after` in its file.
std::string walker(const std::string& before, const std::string& boxes, const std::string& after) {
  return fmt::format(R"({}
    level.box = [{}, {}]
    actor = [{{ name = "p", position = [0, 0, 28], walk = {{}}, wand = {{}} }}]
    {})",
                     before, kFloor, boxes, after);
}

std::string failed_reruns(const Scenario& scenario) {
  std::vector<std::string> names;
  const ScenarioAudit audit = audit_scenario(scenario, {.nudges = false});
  for (const Rerun& rerun : audit.reruns) {
    BOOST_TEST(!rerun.skipped);
    if (!rerun.findings.empty()) names.push_back(rerun.name);
  }
  BOOST_TEST(audit.result.messages.empty(),
             fmt::format("{}", fmt::join(audit.result.messages, "; ")));
  BOOST_TEST((audit.result.status == Status::passed) == names.empty());
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(audits)

BOOST_AUTO_TEST_CASE(each_planted_dependence_is_found_and_nothing_else) {
  const auto with = [](const std::string& fault) {
    return failed_reruns(faulty(kBells, {"b.fault=" + fault}));
  };
  BOOST_TEST(with("none") == "");
  BOOST_TEST(with("counts_ticks") == "at 30 Hz, at 120 Hz");
  BOOST_TEST(with("one_sided") == "mirrored in y");
  BOOST_TEST(with("floats") == "moved far away");
  BOOST_TEST(with("file_order") == "reordered");
  BOOST_TEST(with("shares_state") == "forked");
}

BOOST_AUTO_TEST_CASE(an_exemption_covers_only_its_own_mechanic) {
  const std::string both = kBells + R"(gong = [{ name = "g", fault = "one_sided" }])";
  BOOST_TEST(failed_reruns(faulty(both)) == "");
  BOOST_TEST(failed_reruns(faulty(both, {"b.fault=one_sided"})) == "mirrored in y");
  BOOST_TEST(failed_reruns(faulty(both, {"g.fault=file_order"})) == "reordered");
}

BOOST_AUTO_TEST_CASE(times_between_ticks_are_no_finding) {
  for (const char* delay : {"0.01", "0.51", "0.98", "1"}) {
    BOOST_TEST(failed_reruns(faulty(kBells, {fmt::format("b.delay={}", delay)})) == "");
  }
  // Six ticks of walking at 60 Hz are three at 30 Hz, but seven cannot be matched.
  BOOST_TEST(failed_reruns(faulty(walker("", "", R"(
    input = [{ actor = "p", move = [1, 0.0], at = 0.017, until = 0.134 },
             { actor = "p", press = "jump", tick = 14 }]
    expect = [{ value = "p.x", near = 35 }, { value = "p.x", when = 0.05, near = 10 },
              { event = "jump", where = { tick = 14, x = 35 }, count = 1 },
              { value = "p.grounded", when = "never", during = [0.24, 0.9], near = 1 }])"))) == "");
}

// Euler's jump peaks v dt / 2 short of 90: at 83 at 30 Hz, 86.5 at 60 Hz and 88.25 at 120 Hz.
BOOST_AUTO_TEST_CASE(a_jump_that_depends_on_the_rate_is_found) {
  const std::string euler = "duration = 2\nintegrator = 'semi_implicit_euler'";
  const auto ledge = [](const std::string& settings, double height) {
    return failed_reruns(faulty(
        walker(settings, fmt::format("{{ min = [60, -99, 0], max = [999, 99, {}] }}", height),
               fmt::format(R"(input = [{{ actor = "p", press = "jump", move = [1, 0] }}]
                       expect = [{{ value = "p.z", near = {} }}])",
                           height + 28))));
  };
  BOOST_TEST(ledge(euler, 85) == "at 30 Hz");
  BOOST_TEST(ledge(euler, 70) == "");
  BOOST_TEST(ledge("duration = 2", 85) == "");
  const auto peak = [](const std::string& settings, const std::string& when, double z) {
    return failed_reruns(faulty(walker(settings, "",
                                       fmt::format(R"(
      input = [{{ actor = "p", press = "jump" }}]
      expect = [{{ value = "p.z", when = {}, near = {}, within = 0.05 }}])",
                                                   when, z))));
  };
  BOOST_TEST(peak(euler, "0.42", 114.53) == "at 30 Hz");
  BOOST_TEST(peak(euler, "'ever'", 114.53) == "at 30 Hz");
  BOOST_TEST(peak("", "'ever'", 118) == "");
}

BOOST_AUTO_TEST_CASE(nudges_find_margins_and_what_nothing_catches) {
  const ScenarioAudit audit = audit_scenario(
      faulty(kBells + R"(expect = [{ event = "ring", where = { other = "bob" } }])"));
  const auto of = [&](const std::string& path) {
    const auto found = std::ranges::find(audit.parameters, path, &Sensitivity::path);
    BOOST_REQUIRE((found != audit.parameters.end()));
    return *found;
  };
  BOOST_CHECK(of("b.paint").caught_by == Catcher::nothing);
  BOOST_CHECK(of("b.loudness").caught_by == Catcher::golden);
  BOOST_CHECK(of("b.position.0").caught_by == Catcher::expectation);
  // Ann comes within reach 0.01 along x, and Bob goes out of it 40.01 down y.
  const Margin toward_ann = of("b.position.0").margins.at(1);
  BOOST_TEST((toward_ann.holds_to.number() <= 0.01 && toward_ann.flips_at.number() >= 0.01));
  CHECK_NEAR(toward_ann.flips_at.number(), 0.01, 0.006);
  CHECK_NEAR(of("b.position.1").margins.at(0).holds_to.number(), -40.01, 0.3);
  BOOST_TEST(of("b.delay").margins.at(0).flips_at.is_null());
}

BOOST_AUTO_TEST_CASE(a_hunted_invariant_shrinks_to_its_cause_and_fails_when_run) {
  for (const auto& [fault, kind] :
       {std::pair("snaps", "invariant"), std::pair("overflows", "not_finite")}) {
    const Scenario scenario =
        faulty(walker("duration = 3", "", ""), {fmt::format("p.wand.fault={}", fault)});
    const HuntResult result = hunt(scenario);
    BOOST_REQUIRE(result.find);
    BOOST_TEST(result.find->kind == kind);
    BOOST_TEST(result.find->inputs.size() == 2U);
    const std::vector<Failure> failures = run_scenario(faulty(result.find->scenario));
    BOOST_REQUIRE(failures.size() == 1U);
    BOOST_TEST(failures[0].text == result.find->failure);
    BOOST_TEST(run_scenario(faulty(result.find->scenario, {"p.wand.fault=none"})).empty());
  }
}

BOOST_AUTO_TEST_CASE(a_hunt_keeps_to_the_inputs_that_it_is_given) {
  const std::string toml =
      walker("duration = 3", "", "hunt = { inputs = ['move', 'jump'], runs = 50 }");
  BOOST_TEST(!hunt(faulty(toml, {"p.wand.fault=snaps"})).find);
  BOOST_TEST(hunt(faulty(toml, {"p.wand.fault=snaps", "hunt.inputs=['cast']"})).find.has_value());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
