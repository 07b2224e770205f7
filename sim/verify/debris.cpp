#include "sim/verify/debris.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tickproof {
namespace {

constexpr double kEarly = 0.05;     // s from the first break, during which values are compared
constexpr double kAbsolute = 0.01;  // How far a launch may differ, with kRelative of an energy.
constexpr double kRelative = 0.001;
// Parts start out touching, so contacts differ from the first step: by up to a tenth of the push
// between x86-64 and arm64. They may differ by this share of it.
constexpr double kEarlyShare = 0.25;
constexpr double kEnergyGain = 1.01;
constexpr double kRestMargin =
    3;  // How many times longer than the reference's it may take to rest.

constexpr std::array kChaotic{"x", "y", "z", "qw", "qx", "qy", "qz", "speed", "energy"};

/// Null unless it has, for every row, all that the rule reads.
const Table* debris_table(const Block& block) {
  const Table* bodies = block.find("bodies");
  const auto has = [&](const char* name, bool as_text) {
    const Column* column = bodies->find(name);
    return column != nullptr && column->is_text() == as_text && column->size() == bodies->rows();
  };
  if (bodies == nullptr || !has("name", true) || !has("kind", true)) return nullptr;
  for (const char* name :
       {"tick", "x", "y", "z", "speed", "energy", "size_x", "size_y", "size_z"}) {
    if (!has(name, false)) return nullptr;
  }
  return bodies;
}

/// Where one wall's parts end. Medians, since one part may fall off a ledge on one machine only.
struct Heap {
  std::array<std::vector<double>, 3> places;
  double part_size = 0;

  Vec3 middle() {
    Vec3 median;
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<double>& values = places.at(axis);
      std::ranges::sort(values);
      median[axis] = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    }
    return median;
  }
};

std::map<std::string, Heap> heaps_of(const DebrisLedger& ledger) {
  std::map<std::string, Heap> heaps;
  for (const auto& [name, part] : ledger.parts) {
    if (!part.place.allFinite()) continue;  // It has failed already.
    Heap& heap = heaps[name.substr(0, name.rfind('#'))];
    for (int axis = 0; axis < 3; ++axis) heap.places.at(axis).push_back(part.place[axis]);
    heap.part_size = std::max(heap.part_size, part.size);
  }
  return heaps;
}

std::vector<Difference> misbehaviour(const DebrisLedger& ours, const DebrisLedger& theirs) {
  std::vector<Difference> found;
  const auto add = [&](const char* column, Tick tick, const std::string& subject, std::string value,
                       std::string reference) {
    found.push_back(
        {"bodies", column, 0, tick, subject, std::move(value), std::move(reference), 1});
  };
  const auto share = [](double ratio) { return fmt::format("{:.1f}% of its start", 100 * ratio); };
  if (ours.peak_energy.first > kEnergyGain * std::max(theirs.peak_energy.first, 1.0)) {
    add("energy", ours.peak_energy.second, "debris", share(ours.peak_energy.first),
        "at most " + share(theirs.peak_energy.first));
  }
  const auto since_launch = [&](Tick tick) { return static_cast<double>(tick - ours.last_launch); };
  if (ours.last_motion == ours.last_tick &&
      since_launch(ours.last_tick) > kRestMargin * since_launch(theirs.last_motion + 1)) {
    add("speed", ours.last_tick, "debris", "above 0",
        fmt::format("0 from tick {}", theirs.last_motion + 1));
  }
  std::map<std::string, Heap> others = heaps_of(theirs);
  for (auto& [wall, heap] : heaps_of(ours)) {
    const auto other = others.find(wall);
    if (other == others.end()) continue;
    const Vec3 here = heap.middle();
    const Vec3 there = other->second.middle();
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(here[axis] - there[axis]) <= heap.part_size) continue;
      add(kChaotic.at(axis), ours.last_tick, "the middle of the debris of " + wall,
          fmt::format("{:.6g}", here[axis]), fmt::format("{:.6g}", there[axis]));
    }
  }
  return found;
}

}  // namespace

void DebrisLedger::write(const Block& block) {
  launches.clear();
  const Table* bodies = debris_table(block);
  for (std::size_t row = 0; bodies != nullptr && row < bodies->rows(); ++row) {
    const auto text = [&](const char* name) -> const std::string& {
      return block.texts[bodies->at(name).as<Texts>()[row]];
    };
    const auto number = [&](const char* name) { return bodies->at(name).number(row); };
    launches.push_back(kNever);
    if (text("kind") != "debris") continue;
    const auto tick = static_cast<Tick>(number("tick"));
    if (tick != last_tick) close_tick();
    last_tick = tick;
    const auto [entry, is_new] = parts.try_emplace(text("name"), Part{.first_tick = tick});
    if (is_new) {
      entry->second.size = Vec3(number("size_x"), number("size_y"), number("size_z")).norm();
      first_launch = std::min(first_launch, tick);
      last_launch = tick;
      fastest_launch = std::max(fastest_launch, number("speed"));
      energy_given_ += number("energy");
    }
    entry->second.place = {number("x"), number("y"), number("z")};
    energy_ += number("energy");
    if (is_new || number("speed") != 0) last_motion = tick;
    launches.back() = entry->second.first_tick;
  }
}

void DebrisLedger::close_tick() {
  if (energy_given_ > 0 && energy_ / energy_given_ > peak_energy.first) {
    peak_energy = {energy_ / energy_given_, last_tick};
  }
  energy_ = 0;
}

std::optional<ForeignDebris> ForeignDebris::between(const Value& attributes,
                                                    const Source& reference) {
  const Value* ours = attributes.find("platform");
  const Value* theirs = reference.attributes().find("platform");
  const Value* rate = attributes.find("tick_rate");
  if (ours == nullptr || theirs == nullptr || *ours == *theirs) return std::nullopt;
  if (rate == nullptr || !rate->is_number()) return std::nullopt;
  ForeignDebris rule;
  rule.platforms_ = fmt::format("{}, not {}", theirs->text(), ours->text());
  rule.clock_ = {rate->number()};
  return rule;
}

void ForeignDebris::see(const Block& block) { ours_.write(block); }

bool ForeignDebris::excuses(const Table& table, const Column& column, std::size_t row,
                            double reference) const {
  if (table.name != "bodies" || row >= ours_.launches.size() || ours_.launches[row] == kNever ||
      std::ranges::count(kChaotic, column.name) == 0) {
    return false;
  }
  const double gap = std::abs(column.number(row) - reference);
  if (!std::isfinite(gap)) return false;
  const auto tick = static_cast<Tick>(table.at("tick").number(row));
  const Tick age = tick - ours_.launches[row];
  const bool is_place = column.name.size() == 1;
  if (age == 0) return gap <= kAbsolute + (is_place ? 0 : kRelative * std::abs(reference));
  // A later wall's parts may meet the first one's at once, so only their launch is sure.
  if (!is_place || tick > ours_.first_launch + clock_.tick_at(kEarly)) return true;
  const double pace = std::max(ours_.fastest_launch, table.at("speed").number(row));
  return gap <= kAbsolute + kEarlyShare * pace * clock_.seconds(age);
}

void ForeignDebris::finish(const Source& reference, Differences& differences) {
  if (ours_.parts.empty()) return;
  ours_.finish();
  DebrisLedger theirs;
  replay(reference, std::array<Sink*, 1>{&theirs});
  for (Difference& found : misbehaviour(ours_, theirs)) {
    differences.first_tick = std::min(differences.first_tick.value_or(kNever), *found.tick);
    differences.values.push_back(std::move(found));
  }
  differences.notes.push_back(fmt::format(
      "debris was not compared exactly, since the reference's platform is {}: only its launch, "
      "its first {} s roughly, its energy, its rest and where it ends",
      platforms_, kEarly));
}

}  // namespace tickproof
