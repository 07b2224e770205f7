#include "sim/run/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "sim/base/files.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/record/file_writer.hpp"
#include "sim/run/diff.hpp"
#include "sim/run/parallel.hpp"
#include "sim/run/stored_level.hpp"
#include "sim/scenario/document.hpp"
#include "sim/scenario/level_cache.hpp"
#include "sim/verify/summary.hpp"

namespace tickproof {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kSummaryLines = 200;

using Handler = void (*)(const Scenario&, const fs::path& golden, const Progress&, CaseResult&);

void run_into(const Scenario& scenario, const std::vector<Sink*>& sinks, const Progress& progress,
              CaseResult& result) {
  constexpr std::size_t kShown = 20;
  const std::vector<Failure> failures = run_scenario(scenario, sinks, progress);
  for (std::size_t i = 0; i < std::min(failures.size(), kShown); ++i)
    result.fail(failures[i].line());
  if (failures.size() > kShown) result.fail(fmt::format("and {} more", failures.size() - kShown));
}

void check_one(const Scenario& scenario, const fs::path& golden, const Progress& progress,
               CaseResult& result) {
  if (!fs::exists(golden)) {
    run_into(scenario, {}, progress, result);
    result.fail(
        fmt::format("the golden {} is missing; 'tickproof bless' writes it", golden.string()));
    return;
  }
  const std::unique_ptr<Source> reference = open_result(golden);
  Comparison comparison(*reference, Tolerances(*scenario.written, {}));
  run_into(scenario, {&comparison}, progress, result);
  result.take(with_causes(comparison, *reference));
}

/// Compares a run with a golden that is about to be replaced, so damage to it ends only the
/// comparison.
class OldGolden final : public Sink {
 public:
  OldGolden(const fs::path& file, const Scenario& scenario) {
    if (!fs::exists(file)) return;
    unless_damaged([&] {
      stored_ = open_result(file);
      comparison_.emplace(*stored_, Tolerances(*scenario.written, {}));
    });
  }

  void begin(const Value& attributes) override {
    if (comparison_) unless_damaged([&] { comparison_->begin(attributes); });
  }
  void write(const Block& block) override {
    if (comparison_) unless_damaged([&] { comparison_->write(block); });
  }
  void finish() override {
    if (comparison_) unless_damaged([&] { comparison_->finish(); });
  }

  [[nodiscard]] const Source& stored() const { return *stored_; }
  [[nodiscard]] Differences differences() const {
    return comparison_ ? with_causes(*comparison_, *stored_) : Differences();
  }
  /// Why it must be written although no value was found to differ. Empty if it need not be.
  [[nodiscard]] std::string other_change() const {
    if (!damage_.empty()) return "replaces what could not be read: " + damage_;
    if (!comparison_) return "new";
    const bool same = attribute_document(comparison_->attributes(), "tolerance") ==
                      attribute_document(stored_->attributes(), "tolerance");
    return same ? "" : "its tolerances changed";
  }

 private:
  void unless_damaged(const std::function<void()>& work) {
    try {
      work();
    } catch (const NewerFormat&) {
      throw;
    } catch (const InputError& error) {
      damage_ = error.what();
      comparison_.reset();
    }
  }

  std::unique_ptr<Source> stored_;
  std::optional<Comparison> comparison_;
  std::string damage_;
};

/// Runs into `summary`, and returns how the golden would change: nothing if it would not.
std::vector<std::string> rehearse(const Scenario& scenario, const fs::path& golden,
                                  Summary& summary, const Progress& progress, CaseResult& result) {
  OldGolden old(golden, scenario);
  run_into(scenario, {&summary, &old}, progress, result);
  if (!summary.not_finite().empty()) result.fail(summary.not_finite() + " is not finite");
  if (result.status != Status::passed) return {};
  result.differences = old.differences();
  if (!result.differences.same()) return result.differences.lines();
  if (std::string change = old.other_change(); !change.empty()) return {std::move(change)};
  if (!result.differences.notes.empty()) {
    // The golden stays though the run is not quite equal, and its text must describe it.
    summary = Summary(kSummaryLines);
    replay(old.stored(), std::array<Sink*, 1>{&summary}, progress);
  }
  return {};
}

/// Stops a second run from being kept unless it equals the first, which is the one that passed.
class Repeat final : public Sink {
 public:
  explicit Repeat(const Summary& first) : first_(first) {}
  void write(const Block& block) override { second_.write(block); }
  void finish() override {
    if (second_.digest() == first_.digest()) return;
    throw InputError(
        "two runs of it differ: a mechanic keeps state outside itself, or reads a clock or "
        "random numbers other than its own");
  }

 private:
  const Summary& first_;
  Summary second_{0};
};

void bless_one(const Scenario& scenario, const fs::path& golden, const Progress& progress,
               CaseResult& result) {
  Summary summary(kSummaryLines);
  const std::vector<std::string> changes = rehearse(scenario, golden, summary, progress, result);
  if (result.status != Status::passed) return;
  const fs::path text_path = fs::path(golden).replace_extension(".txt");
  refuse_overwriting(text_path, scenario.assets.paths());
  if (!changes.empty()) {
    make_folders(golden.parent_path());
    const std::unique_ptr<Sink> writer =
        storing_level(file_writer(golden, Compression::deflate), scenario, kGoldenTriangles);
    Repeat repeat(summary);
    run_scenario(scenario, std::array<Sink*, 2>{&repeat, writer.get()}, progress);
    result.messages = changes;
    result.written = true;
  }
  std::string text = fs::exists(text_path) ? read_file(text_path, limits::kDataBytes) : "";
  std::erase(text, '\r');  // Git may have changed its line ends.
  if (text != summary.text()) write_file(text_path, summary.text());
  for (const fs::path& path : {golden, text_path}) PendingFile::clear_leftover(path);
}

SuiteResult run_suite(const Suite& suite, const SuiteOptions& options, Handler handle) {
  SuiteResult all{.cases = std::vector<CaseResult>(suite.entries.size())};
  const auto levels = std::make_shared<LevelCache>();
  std::atomic<std::size_t> done = 0;
  const Progress report = [&](std::size_t /*ticks_done*/, std::size_t /*ticks*/) {
    if (options.progress) options.progress(done, suite.entries.size());
  };
  parallel_for(suite.entries.size(), options.workers,
               [&](std::size_t index, std::size_t /*worker*/) {
                 const SuiteEntry& entry = suite.entries[index];
                 CaseResult& result = all.cases[index];
                 result.name = entry.scenario.string();
                 result.golden = entry.golden.string();
                 result.attempt([&] {
                   handle(load_scenario(result.name, options.registry, {}, {}, levels),
                          entry.golden, report, result);
                 });
                 ++done;
                 report(0, 0);
               });
  if (suite.entries.empty()) all.cases.push_back(empty_suite_case(options.paths));
  return all;
}

void add_orphans(const Suite& suite, Status status, SuiteResult& all) {
  for (const fs::path& orphan : suite.orphans) {
    CaseResult one{.name = orphan.string(), .golden = orphan.string(), .is_orphan = true};
    one.fail("this golden has no scenario; delete it and its .txt, or restore the scenario",
             status);
    all.cases.push_back(std::move(one));
  }
}

}  // namespace

SuiteResult check_suite(const SuiteOptions& options) {
  const Suite suite = find_suite(options.paths, options.golden_folder);
  SuiteResult all = run_suite(suite, options, &check_one);
  add_orphans(suite, Status::failed, all);
  return all;
}

SuiteResult bless_suite(const SuiteOptions& options) {
  const Suite suite = find_suite(options.paths, options.golden_folder);
  SuiteResult all = run_suite(suite, options, &bless_one);
  add_orphans(suite, Status::passed, all);
  return all;
}

}  // namespace tickproof
