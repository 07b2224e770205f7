#include "sim/mechanics/melee/objective.hpp"

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/mechanics/melee/goal.hpp"

namespace tickproof {
namespace {

using melee::Goal;
using melee::Status;

/// All the objectives of a level. They are judged together, because each may wait for others.
class Mission {
 public:
  /// In order of name.
  void add(std::string name, Goal goal) { entries_.push_back({std::move(name), std::move(goal)}); }

  /// Finds what one objective waits for. Throws a FieldError if it could never open.
  void link(const std::string& name) {
    const std::size_t index = index_of(name);
    for (const std::string& earlier : entries_[index].goal.after()) {
      const std::size_t other = index_of(earlier);
      require(
          !entries_[other].goal.lasts_to_the_end(), "after",
          fmt::format("names '{}', which lasts until the level ends; give it a duration", earlier));
      require(!waits_for(other, index), "after",
              fmt::format("makes '{}' wait for itself, through '{}'", name, earlier));
      entries_[index].after.push_back(other);
    }
  }

  void start(const World& world) {
    if (std::exchange(updated_on_, 0) != 0) note_places(world);
  }

  void update(World& world) {
    if (std::exchange(updated_on_, world.tick()) == world.tick() || is_over_) return;
    follow_guards(world);
    // One that ends may open another on the same tick, whatever their names.
    for (bool changed = true; changed;) {
      changed = false;
      for (Entry& entry : entries_) changed |= judge(world, entry);
    }
    judge_level(world);
    note_places(world);
    if (world.explaining()) explain(world);
  }

 private:
  struct Entry {
    std::string name;
    Goal goal;
    std::vector<std::size_t> after;
    std::optional<Tick> opened_on;
    Goal::Verdict verdict;
  };

  [[nodiscard]] std::size_t index_of(const std::string& name) const {
    const auto found = std::ranges::lower_bound(entries_, name, {}, &Entry::name);
    if (found != entries_.end() && found->name == name) return found - entries_.begin();
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const Entry& entry : entries_) names.push_back(entry.name);
    throw FieldError(
        "after", fmt::format("names '{}', which is no objective{}", name, suggestion(name, names)));
  }

  [[nodiscard]] bool waits_for(std::size_t later, std::size_t earlier) const {
    std::vector<bool> visited(entries_.size());
    for (std::vector<std::size_t> to_visit{later}; !to_visit.empty();) {
      const std::size_t index = to_visit.back();
      to_visit.pop_back();
      if (index == earlier) return true;
      if (visited[index]) continue;
      visited[index] = true;
      to_visit.insert(to_visit.end(), entries_[index].after.begin(), entries_[index].after.end());
    }
    return false;
  }

  void note_places(const World& world) {
    for (Entry& entry : entries_) entry.goal.note_places(world);
  }

  void follow_guards(const World& world) {
    for (const Event& event : world.events()) {
      if (event.kind != "guard" && event.kind != "death") continue;
      const std::optional<ActorId> guard = world.find_actor(event.subject);
      if (!guard) continue;
      const std::optional<ActorId> target = world.find_actor(event.other);
      attention_.erase(world.actor(*guard).rank);
      if (target && event.kind == "guard" && event.detail != "search") {
        attention_.emplace(world.actor(*guard).rank, *target);
      }
    }
  }

  /// True if it has just ended.
  bool judge(World& world, Entry& entry) {
    if (entry.verdict.status != Status::open) return false;
    const auto earlier_that_are = [&](Status status) {
      return std::ranges::count_if(
          entry.after, [&](std::size_t index) { return entries_[index].verdict.status == status; });
    };
    if (const ActorId dead = entry.goal.fatal_loss(world); dead != kNobody) {
      entry.verdict = {.status = Status::failed, .by = dead, .reason = "dead"};
    } else if (earlier_that_are(Status::failed) > 0) {
      entry.verdict = {.status = Status::failed, .reason = "earlier_failed"};
    } else if (const auto open = earlier_that_are(Status::open); open > 0) {
      entry.verdict = {
          .reason = "waiting", .margin = static_cast<double>(open), .unit = "objectives"};
    } else {
      if (!entry.opened_on) entry.opened_on = entry.after.empty() ? 0 : world.tick();
      entry.verdict = entry.goal.judge(world, entry.name, *entry.opened_on, attention_);
    }
    if (entry.verdict.status == Status::open) return false;
    announce(world, entry);
    return true;
  }

  void judge_level(World& world) {
    bool has_tasks = false;
    bool tasks_done = true;
    for (const Entry& entry : entries_) {
      if (entry.goal.is_optional()) continue;
      if (entry.verdict.status == Status::failed) {
        is_over_ = true;
        world.emit({.kind = "level", .other = entry.name, .detail = "failed"});
        return;
      }
      if (entry.goal.lasts_to_the_end()) continue;
      has_tasks = true;
      tasks_done &= entry.verdict.status == Status::complete;
    }
    if (!has_tasks || !tasks_done) return;
    for (Entry& entry : entries_) {
      const bool kept_to = entry.opened_on && entry.verdict.status == Status::open;
      if (!kept_to || !entry.goal.lasts_to_the_end()) continue;
      entry.verdict = {.status = Status::complete};
      announce(world, entry);
    }
    is_over_ = true;
    world.emit({.kind = "level", .detail = "complete"});
  }

  static void announce(World& world, const Entry& entry) {
    Event event{.kind = "objective",
                .subject = entry.name,
                .detail = entry.verdict.status == Status::complete ? "complete" : "failed"};
    if (entry.verdict.by != kNobody) {
      event.other = world.actor(entry.verdict.by).name;
      event.place = world.actor(entry.verdict.by).position;
    }
    world.emit(std::move(event));
  }

  void explain(World& world) const {
    for (const Entry& entry : entries_) {
      const Goal::Verdict& verdict = entry.verdict;
      world.explain(
          {.subject = entry.name,
           .other = verdict.by == kNobody ? "" : world.actor(verdict.by).name,
           .reason = std::string(verdict.status == Status::complete ? "complete" : verdict.reason),
           .margin = verdict.margin,
           .unit = std::string(verdict.unit),
           .text = verdict.status == Status::failed ? "it has failed" : ""});
    }
  }

  std::vector<Entry> entries_;
  melee::Attention attention_;
  Tick updated_on_ = -1;
  bool is_over_ = false;
};

class Objective final : public Mechanic {
 public:
  void declare(Fields& fields) override { goal_.declare(fields); }
  void validate() const override { goal_.validate(); }

  void start(World& world) override {
    Goal started = goal_;
    started.start(world);
    world.shared<Mission>().add(name(), std::move(started));
  }

  void settle(World& world) override {
    world.shared<Mission>().link(name());
    world.shared<Mission>().start(world);
  }

  void react(World& world) override { world.shared<Mission>().update(world); }

 private:
  Goal goal_;
};

}  // namespace

MechanicType objective_type() {
  return describe<Objective>({
      .key = "objective",
      .family = "melee",
      .doc = "Something to do. The level is complete when all that are not optional are.",
      .scope = Scope::placed,
      .events = {{"objective", {"complete", "failed"}, "An objective ended; `other` settled it."},
                 {"collect", {}, "`other` took an item; `value` is how many have been taken."},
                 {"level",
                  {"complete", "failed"},
                  "The level ended; `other` is the objective that failed it."}},
  });
}

}  // namespace tickproof
