#include "sim/analysis/audit/trace.hpp"

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/run/run.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::auditing {
namespace {

class Tracer final : public Sink {
 public:
  explicit Tracer(std::vector<ActorId> by_name) : by_name_(std::move(by_name)) {}

  void write(const Block& block) override {
    note_rows(block, "events", {"subject", "kind", "other", "detail"});
    note_rows(block, "hits", {"attacker", "", "victim", "weapon", "sector"});
    for (const Table& table : block.tables) {
      for (const Column& column : table.columns) {
        if (column.row_axis == "actor") continue;
        digest(column, block.texts, digests_[fmt::format("/{}/{}", table.name, column.name)]);
      }
    }
  }

  Trace take() {
    for (const auto& [name, digest] : digests_) trace_.digests[name] = digest.hex();
    return std::move(trace_);
  }

 private:
  /// An empty column name stands for the word "hits".
  void note_rows(const Block& block, std::string_view name,
                 std::initializer_list<std::string_view> columns) {
    const Table& table = *block.find(name);
    const Column* damage = table.find("damage");
    const Column& amount = damage != nullptr ? *damage : table.at("value");
    for (std::size_t row = 0; row < table.rows(); ++row) {
      std::vector<std::string> words;
      for (const std::string_view column : columns) {
        words.push_back(column.empty() ? "hits" : block.texts[table.at(column).as<Texts>()[row]]);
      }
      std::erase(words, "");
      trace_.happenings[joined(words, " ")].push_back(
          {.tick = table.at("tick").as<Integers>()[row],
           .damage = damage != nullptr ? damage->number(row) : 0,
           .amount = amount.number(row),
           .order = rows_++});
    }
  }

  void digest(const Column& column, const TextPool& texts, Digest& into) {
    if (column.is_text()) {
      for (const TextId text : column.as<Texts>()) into.add(texts[text]);
    } else if (column.width_axis == "actor") {
      sorted_.clear();
      for (std::size_t first = 0; first < column.size(); first += column.width) {
        for (const ActorId id : by_name_) sorted_.push_back(column.number(first + id));
      }
      into.add_bytes(std::as_bytes(std::span(sorted_)));
    } else {
      std::visit([&](const auto& all) { into.add_bytes(std::as_bytes(std::span(all))); },
                 column.values);
    }
  }

  std::vector<ActorId> by_name_;
  Trace trace_;
  std::size_t rows_ = 0;
  std::map<std::string, Digest> digests_;
  Reals sorted_;
};

constexpr Tick kTicksBetweenReports = 64;

void step(World& world, const Progress& progress) {
  if (progress && world.tick() % kTicksBetweenReports == 0) progress(0, 0);
  world.step();
}

/// The original plays on to the end first, so that any state which the two share is spoilt.
std::unique_ptr<World> fork(std::unique_ptr<World> original, const Progress& progress) {
  auto copy = std::make_unique<World>(*original);
  while (original->tick() < original->settings().last_tick()) step(*original, progress);
  return copy;
}

}  // namespace

Trace trace_of(const Variant& variant, const Progress& progress, Sink* probe) {
  const Scenario& scenario = variant.scenario;
  auto world = std::make_unique<World>(start_of(scenario));
  Recording recording(*world);
  Judge judge(scenario.expectations, outline_of(scenario.setup));
  Tracer tracer(world->actors_by_name());
  const auto feed = [&](const Block& block) {
    for (Sink* sink : std::array<Sink*, 3>{&judge, &tracer, probe}) {
      if (sink != nullptr) sink->write(block);
    }
  };
  const auto hand_over = [&] {
    if (variant.placement.is_identity()) {
      feed({recording.tables(), recording.texts()});
    } else {
      std::vector<Table> tables(recording.tables().begin(), recording.tables().end());
      TextPool texts = recording.texts();
      bring_back(tables, texts, variant.placement, *scenario.registry);
      feed({tables, texts});
    }
    recording.clear_rows();
  };

  const Tick last = world->settings().last_tick();
  std::optional<Failure> broken;
  for (;; step(*world, progress)) {
    const Tick tick = world->tick();
    recording.capture(*world);
    if (variant.checks_invariants && !broken) broken = broken_invariant_of(*world);
    if (tick == last) break;
    if (recording.cells() >= kBlockCells) hand_over();
    if (variant.forked && (tick == last / 4 || tick == last / 2 || tick == 3 * last / 4)) {
      world = fork(std::move(world), progress);
    }
  }
  recording.finish(*world);
  hand_over();

  Trace trace = tracer.take();
  if (broken) trace.broken = broken->text;
  trace.failures = judge.failures(world->complaints());
  trace.verdicts.resize(scenario.expectations.size());
  for (const Failure& failure : trace.failures) {
    if (failure.expectation) trace.verdicts[*failure.expectation] = failure;
  }
  return trace;
}

}  // namespace tickproof::auditing
