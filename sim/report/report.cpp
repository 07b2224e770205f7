#include "sim/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/report/aim_rays.hpp"
#include "sim/report/json.hpp"
#include "sim/report/packing.hpp"
#include "sim/report/page_text.hpp"
#include "sim/run/causes.hpp"
#include "sim/run/diff.hpp"
#include "sim/run/explain.hpp"
#include "sim/run/logs.hpp"
#include "sim/run/stored_level.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof {
namespace {

Value::List list_of(const std::vector<std::string>& lines) { return {lines.begin(), lines.end()}; }

Value member(const Value& table, std::string_view key, const Value& otherwise = {}) {
  const Value* found = table.find(key);
  return found != nullptr ? *found : otherwise;
}

/// What decides the triangles of a result's level: its table, and the digest of its mesh.
Value level_identity(const Value& attributes) {
  Value level = member(attribute_document(attributes, "scenario"), "level");
  const Value mesh = member(level, "mesh");
  if (!mesh.is<std::string>()) return level;
  return Value::List{level,
                     member(attribute_document(attributes, "digests"), mesh.as<std::string>())};
}

/// The best level that can be had. Adds a note if it is not all there.
Mesh find_level(const Source& run, const Value& document, const ReportOptions& options,
                std::vector<std::string>& notes) {
  const auto has_this_level = [&](const Value& attributes) {
    return level_identity(attributes) == level_identity(run.attributes());
  };
  if (std::optional<Mesh> own = stored_level(run.attributes())) return std::move(*own);
  if (options.scenario != nullptr && has_this_level(provenance(*options.scenario))) {
    return options.scenario->setup.level->triangles();
  }
  if (options.against != nullptr && has_this_level(options.against->attributes())) {
    if (std::optional<Mesh> theirs = stored_level(options.against->attributes())) return *theirs;
  }
  const Value level = member(document, "level");
  if (const Value mesh = member(level, "mesh", ""); mesh != Value("")) {
    notes.push_back(fmt::format(
        "The level's mesh {} is not shown: this result does not store it{}.", mesh.text(),
        options.scenario != nullptr ? ", and the scenario's level has changed since"
                                    : ". Give its scenario with --scenario"));
  }
  LevelParams shapes;
  read_fields(Value::Map{{"box", member(level, "box", Value::List())},
                         {"ramp", member(level, "ramp", Value::List())}},
              shapes);
  Assets none;
  return load_triangles(shapes, none);
}

/// The expectations that the result records, judged on it.
std::vector<Failure> judge_recorded(const Source& run, const Value& document, Tick last_tick,
                                    const Progress& progress) {
  if (is_from_log(run)) return {};  // It may lack what they need, which `verify` tells.
  const Value entries = member(document, "expect");
  const Value actors = member(document, "actor", Value::List());
  const Value rate = member(document, "tick_rate");
  if (!entries.is<Value::List>() || !actors.is<Value::List>() || !rate.is_number()) return {};
  std::vector<Expectation> expectations;
  for (const Value& entry : entries.as<Value::List>())
    read_params(entry, expectations.emplace_back());
  Outline outline{.clock = {rate.number()}, .last_tick = last_tick};
  for (const Value& actor : actors.as<Value::List>()) {
    codecs::read(member(actor, "name"), outline.actors.emplace_back(), Field{.name = "name"});
  }
  Judge judge(expectations, outline);
  replay(run, std::array<Sink*, 1>{&judge}, progress);
  return judge.failures();
}

Tick opening_tick(const ReportOptions& options, const Differences& differences,
                  const std::vector<Failure>& failures, const TickRange& whole) {
  if (options.tick && (*options.tick < whole.first || *options.tick > whole.last)) {
    throw InputError(Place::named(options.title),
                     fmt::format("there is no tick {}: the run has ticks {} to {}", *options.tick,
                                 whole.first, whole.last));
  }
  Tick tick = differences.first_tick.value_or(kNever);
  for (const Failure& failure : failures) tick = std::min(tick, failure.tick.value_or(kNever));
  if (tick == kNever) tick = failures.empty() ? whole.first : whole.last;
  return std::clamp(options.tick.value_or(tick), whole.first, whole.last);
}

Value failure_list(const std::vector<Failure>& failures) {
  constexpr std::size_t kShown = 50;
  Value::List listed;
  for (const Failure& failure : std::span(failures).first(std::min(failures.size(), kShown))) {
    listed.emplace_back(Value::Map{{"text", failure.text},
                                   {"tick", failure.tick ? Value(*failure.tick) : Value()}});
  }
  return listed;
}

/// The scenario at hand, if it is exactly the one that the result records.
const Scenario* own_scenario(const Source& run, const ReportOptions& options) {
  if (options.scenario == nullptr) return nullptr;
  const auto causes = find_causes(provenance(*options.scenario), run.attributes());
  return causes && causes->empty() ? options.scenario : nullptr;
}

Value reasons_at(Tick tick, const Scenario& scenario, const Progress& progress) {
  const Explanation found = explain_tick(scenario, tick, "*", progress);
  return found.decisions.empty() ? Value() : Value(found.text());
}

/// The box of each solid fixture, by name. No parameter gives that of one from a model.
Value solids_of(const Scenario& scenario) {
  const World world = start_of(scenario);
  Value::Map boxes;
  for (const Solid& solid : world.scenery().solids()) {
    boxes.emplace_back(solid.name, Value::Map{{"min", codecs::write(solid.box.min, {})},
                                              {"max", codecs::write(solid.box.max, {})}});
  }
  return boxes;
}

/// All of `whole` if a page holds that much, and otherwise the ticks around `centre`.
TickRange ticks_to_show(const Source& run, const ReportOptions& options, const TickRange& whole,
                        Tick centre) {
  const TickRange ours = ticks_that_fit(run, whole, centre);
  if (options.against == nullptr) return ours;
  const TickRange all_theirs = ticks_of(*options.against, options.against_title);
  const TickRange theirs = ticks_that_fit(*options.against, all_theirs, centre);
  if (theirs == all_theirs) return ours;
  return {std::max(ours.first, std::min(theirs.first, centre)),
          std::min(ours.last, std::max(theirs.last, centre))};
}

/// With no '<' left in it, nothing that a user wrote can end the script element that holds it.
std::string page_with(const Value& data) {
  constexpr std::string_view kSlot = "{{data}}";
  const std::string_view page = page_text();
  std::string html(page.substr(0, page.find(kSlot)));
  for (const char c : json_text(data, -1)) {
    if (c == '<') {
      html += "\\u003c";
    } else {
      html += c;
    }
  }
  return html += page.substr(page.find(kSlot) + kSlot.size());
}

}  // namespace

std::string report_page(const Source& run, const ReportOptions& options) {
  const Value document = attribute_document(run.attributes(), "scenario");
  const TickRange whole = ticks_of(run, options.title);
  Differences differences = options.differences.value_or(Differences());
  if (!options.differences && options.against != nullptr) {
    differences = diff_sources(run, *options.against, {}, options.progress);
  }
  const std::vector<Failure> failures =
      options.failures ? *options.failures
                       : judge_recorded(run, document, whole.last, options.progress);
  const Tick tick = opening_tick(options, differences, failures, whole);

  std::vector<std::string> notes;
  const TickRange shown = ticks_to_show(run, options, whole, tick);
  if (shown != whole) {
    notes.push_back(
        fmt::format("This run is large, so the page holds ticks {} to {} of {}. "
                    "'tickproof report --tick N' shows another part.",
                    shown.first, shown.last, whole.last));
  }

  Value data;
  data.set("title", options.title);
  data.set("tick", tick);
  data.set("run", pack_result(run, shown));
  if (options.against != nullptr) {
    data.set("ghost", pack_result(*options.against, shown));
    data.set("ghostTitle", options.against_title);
    data.set("differences", differences.report());
    data.set("story", list_of(differences.lines()));
  }
  data.set("level", pack_mesh(find_level(run, document, options, notes), notes));
  data.set("failures", failure_list(failures));
  if (!is_from_log(run)) data.set("hiddenPoints", hidden_aim_points(run, document, shown));
  if (const Scenario* scenario = own_scenario(run, options)) {
    data.set("solids", solids_of(*scenario));
    if (!is_from_log(run)) data.set("reasons", reasons_at(tick, *scenario, options.progress));
  }
  data.set("notes", list_of(notes));
  return page_with(data);
}

}  // namespace tickproof
