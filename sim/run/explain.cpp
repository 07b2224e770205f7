#include "sim/run/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/run/run.hpp"

namespace tickproof {
namespace {

std::string spaced(const std::string& word) { return word.empty() ? "" : " " + word; }

std::string bracketed(const std::string& word) { return word.empty() ? "" : " (" + word + ")"; }

/// "imp3: outside_width by 0.4 degrees"
std::string line_of(const Decision& decision) {
  std::string line = (decision.other.empty() ? "" : decision.other + ": ") + decision.reason;
  if (decision.margin) line += fmt::format(" by {:.6g}{}", *decision.margin, spaced(decision.unit));
  return line + bracketed(decision.text);
}

void check_about(const Setup& setup, const std::string& about) {
  std::vector<std::string> names;
  names.reserve(setup.actors.size());
  for (const ActorSetup& actor : setup.actors) names.push_back(actor.name);
  for (const MechanicSetup& mechanic : setup.mechanics) {
    if (mechanic.actor == kNobody) names.push_back(mechanic.name);
  }
  const auto fits = [&](const std::string& name) { return matches_glob(about, name); };
  if (about == "*" || std::ranges::any_of(names, fits)) return;
  throw InputError(fmt::format("nothing is named '{}'{}", about, suggestion(about, names)));
}

bool concerns(const std::string& about, const std::string& subject, const std::string& other) {
  return matches_glob(about, subject) || matches_glob(about, other);
}

std::vector<std::string> happenings(const World& world, const std::string& about) {
  std::vector<std::string> lines;
  for (const Event& event : world.events()) {
    if (!concerns(about, event.subject, event.other)) continue;
    lines.emplace_back(trimmed(event.subject + spaced(event.kind) + spaced(event.other) +
                               bracketed(event.detail)));
  }
  for (const Hit& hit : world.hits()) {
    const std::string& victim = world.actor(hit.victim).name;
    if (!concerns(about, world.attacker_of(hit), victim)) continue;
    lines.push_back(fmt::format("{} hit {}{} with {} for {:.6g}", world.attacker_of(hit), victim,
                                bracketed(hit.sector), hit.weapon, hit.damage));
  }
  return lines;
}

}  // namespace

std::string Explanation::text() const {
  std::string all = fmt::format("tick {} ({:.6g} s)\n", tick, time);
  std::string heading;
  for (const Decision& decision : decisions) {
    std::string next = fmt::format("{}{}\n", decision.subject, bracketed(decision.mechanic));
    if (next != heading) all += heading = std::move(next);
    all += "  " + line_of(decision) + '\n';
  }
  if (decisions.empty()) all += "no decisions on this tick\n";
  if (!happened.empty()) all += "what happened\n  " + joined(happened, "\n  ") + '\n';
  std::vector<std::string> others;
  others.reserve(nearest.size());
  for (const Tick other : nearest) others.push_back(fmt::format("tick {}", other));
  if (!others.empty()) all += "the nearest events are on " + joined(others, " and ") + '\n';
  return all;
}

Value Explanation::report() const {
  Value::List listed;
  for (const Decision& decision : decisions) {
    listed.emplace_back(Value::Map{{"mechanic", decision.mechanic},
                                   {"subject", decision.subject},
                                   {"other", decision.other},
                                   {"reason", decision.reason},
                                   {"margin", decision.margin ? Value(*decision.margin) : Value()},
                                   {"unit", decision.unit},
                                   {"text", decision.text}});
  }
  return Value::Map{{"tick", tick},
                    {"time", time},
                    {"decisions", listed},
                    {"happened", Value::List(happened.begin(), happened.end())}};
}

Explanation explain_tick(const Scenario& scenario, Tick tick, const std::string& about,
                         const Progress& progress) {
  constexpr Tick kLookAhead = 600;  // ticks searched for the next event
  const Tick last = scenario.setup.settings.last_tick();
  if (tick < 0 || tick > last) {
    throw InputError(Place::named(scenario.file),
                     fmt::format("there is no tick {}: the run has ticks 0 to {}", tick, last));
  }
  check_about(scenario.setup, about);
  World world = start_of(scenario);
  const auto step = [&] {
    world.set_explaining(world.tick() + 1 == tick);
    world.step();
    if (progress) {
      progress(static_cast<std::size_t>(std::min(world.tick(), tick)),
               static_cast<std::size_t>(tick));
    }
  };
  std::vector<Tick> nearest;
  for (; world.tick() < tick; step()) {
    if (!happenings(world, about).empty()) nearest = {world.tick()};
  }
  Explanation found{
      .tick = tick, .time = world.clock().seconds(tick), .happened = happenings(world, about)};
  std::ranges::copy_if(world.decisions(), std::back_inserter(found.decisions),
                       [&](auto& one) { return concerns(about, one.subject, one.other); });
  if (!found.decisions.empty() || !found.happened.empty()) return found;
  while (world.tick() < std::min(last, tick + kLookAhead)) {
    step();
    if (happenings(world, about).empty()) continue;
    nearest.push_back(world.tick());
    break;
  }
  found.nearest = std::move(nearest);
  return found;
}

}  // namespace tickproof
