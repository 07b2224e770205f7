#include "sim/report/aim_rays.hpp"

#include <algorithm>
#include <map>

#include "sim/mechanics/aim/rule.hpp"
#include "sim/world/setup.hpp"

namespace tickproof {
namespace {

constexpr std::size_t kMostOfAShot = 120;  // points
constexpr std::size_t kMostOfAPage = 200'000;

/// Other keys are left alone: they may be a mechanic's, or a later version's.
void read_known_keys(const Value& table, Params& params) {
  const Fields fields(params);
  for (const Field& field : fields.all()) {
    if (const Value* value = table.find(field.name)) field.read(*value);
  }
}

struct Shooter : aim::Rule {
  double eye = 0;

  void declare(Fields& fields) override {
    aim::Rule::declare(fields);
    fields.add("eye", eye, "units", "");
  }
};

/// The actors of a result, on some of its ticks.
class Scene {
 public:
  Scene(const Source& run, const Value::List& entries, const TickRange& ticks)
      : first_(ticks.first) {
    for (const Value& entry : entries) {
      read_known_keys(entry, actors_.emplace_back());
      ids_.emplace(actors_.back().name, actors_.size() - 1);
      if (const Value* table = entry.find("autoaim"))
        read_known_keys(*table, shooters_[actors_.back().name]);
    }
    TextPool unused;
    for (const char* name : {"x", "y", "z", "yaw", "pitch", "health"}) {
      columns_[name] = read_ticks(run, "trajectory", name, ticks, unused);
    }
  }

  /// Runs the rule with every point hidden, up to the one that the shot locked on.
  [[nodiscard]] std::vector<Vec3> hidden_from(const std::string& name, Tick tick,
                                              const std::string& locked,
                                              std::string_view locked_point) const {
    const auto shooter = shooters_.find(name);
    if (shooter == shooters_.end() || shooter->second.mode != aim::Mode::six_point) return {};
    const Shooter& rule = shooter->second;
    const std::size_t self = ids_.at(name);
    const aim::View view(position(self, tick) + Vec3(0, 0, rule.eye), state("yaw", self, tick),
                         state("pitch", self, tick));
    const std::vector<aim::Target> foes = foes_of(self, tick);
    const aim::Cone cone(rule);
    std::vector<aim::Candidate> candidates;
    for (const aim::Target& foe : foes) aim::consider(foe, view, cone, rule.select, candidates);
    aim::sort_by_preference(candidates);
    std::vector<Vec3> hidden;
    for (const aim::Candidate& candidate : candidates) {
      const auto points = aim::aim_points(*candidate.target, view, rule.inset);
      const bool is_locked = actors_[candidate.target->id].name == locked;
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (is_locked && aim::kPointNames.at(i) == locked_point) return hidden;
        if (hidden.size() < kMostOfAShot) hidden.push_back(points.at(i));
      }
    }
    return hidden;
  }

 private:
  /// 0 where the result lacks it.
  [[nodiscard]] double state(const char* name, std::size_t actor, Tick tick) const {
    const Column& column = columns_.at(name);
    const std::size_t cell = static_cast<std::size_t>(tick - first_) * column.width + actor;
    return cell < column.size() ? column.number(cell) : 0;
  }

  [[nodiscard]] Vec3 position(std::size_t actor, Tick tick) const {
    return {state("x", actor, tick), state("y", actor, tick), state("z", actor, tick)};
  }

  /// Shots are aimed before that tick's hits land, so the tick before says who is alive.
  [[nodiscard]] std::vector<aim::Target> foes_of(std::size_t shooter, Tick tick) const {
    std::vector<aim::Target> foes;
    const Actor self{.team = actors_[shooter].team};
    for (const auto& [name, id] : ids_) {
      const bool is_ally = self.is_ally_of({.team = actors_[id].team});
      if (id == shooter || is_ally || state("health", id, tick - 1) <= 0) continue;
      foes.push_back({.centre = position(id, tick),
                      .size = actors_[id].size,
                      .id = static_cast<std::uint32_t>(id),
                      .rank = static_cast<std::uint32_t>(foes.size())});
    }
    return foes;
  }

  Tick first_;
  std::vector<ActorSetup> actors_;
  std::map<std::string, std::size_t> ids_;
  std::map<std::string, Shooter> shooters_;
  std::map<std::string, Column> columns_;
};

}  // namespace

Value hidden_aim_points(const Source& run, const Value& scenario, const TickRange& ticks) {
  Value::List shots;
  const Value* actors = scenario.find("actor");
  if (actors == nullptr || !actors->is<Value::List>()) return shots;
  TextPool texts;
  const Column when = read_ticks(run, "events", "tick", ticks, texts);
  std::map<std::string_view, Column> events;
  for (const char* name : {"kind", "subject", "other", "detail"}) {
    const Column& column = events[name] = read_ticks(run, "events", name, ticks, texts);
    if (!column.is_text() || column.size() != when.size()) return shots;
  }
  std::optional<Scene> scene;
  for (std::size_t row = 0, total = 0; row < when.size() && total < kMostOfAPage; ++row) {
    const auto text = [&](const char* name) -> const std::string& {
      return texts[events[name].as<Texts>()[row]];
    };
    if (text("kind") != "aim") continue;
    if (!scene) {
      scene.emplace(run, actors->as<Value::List>(),
                    TickRange{std::max<Tick>(ticks.first - 1, 0), ticks.last});
    }
    const auto tick = static_cast<Tick>(when.number(row));
    Value::List points;
    for (const Vec3& point :
         scene->hidden_from(text("subject"), tick, text("other"), text("detail"))) {
      points.push_back(codecs::write(point, {}));
    }
    total += points.size();
    if (points.empty()) continue;
    shots.emplace_back(
        Value::Map{{"tick", tick}, {"subject", text("subject")}, {"points", std::move(points)}});
  }
  return shots;
}

}  // namespace tickproof
