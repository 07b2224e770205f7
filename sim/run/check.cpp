#include "sim/run/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>

#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/record/file_writer.hpp"
#include "sim/run/causes.hpp"
#include "sim/run/parallel.hpp"
#include "sim/run/stored_level.hpp"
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

Tolerances tolerances_in(const Value& document, Tolerance everywhere = {}) {
  Tolerances tolerances(everywhere);
  if (const Value* table = document.find("tolerance")) tolerances.read(*table);
  return tolerances;
}

/// The `[tolerance]` that a result was made with, as a document that has only that.
Value recorded_tolerances(const Value& attributes) {
  return attribute_document(attributes, "tolerance");
}

Differences with_causes(const Comparison& finished, const Source& reference) {
  Differences found = finished.differences();
  if (!found.same()) found.causes = find_causes(finished.attributes(), reference.attributes());
  return found;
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
  Comparison comparison(*reference, tolerances_in(*scenario.written));
  run_into(scenario, {&comparison}, progress, result);
  result.take(with_causes(comparison, *reference));
}

/// Runs into `summary`, and returns how the golden would change: nothing if it would not.
std::vector<std::string> rehearse(const Scenario& scenario, const fs::path& golden,
                                  Summary& summary, const Progress& progress, CaseResult& result) {
  run_into(scenario, {&summary}, progress, result);
  if (!summary.not_finite().empty()) result.fail(summary.not_finite() + " is not finite");
  if (result.status != Status::passed) return {};
  if (!fs::exists(golden)) return {"new"};
  try {
    const std::unique_ptr<Source> reference = open_result(golden);
    Comparison comparison(*reference, tolerances_in(*scenario.written));
    run_scenario(scenario, std::array<Sink*, 1>{&comparison}, progress);
    result.differences = with_causes(comparison, *reference);
    if (!result.differences.same()) return result.differences.lines();
    if (recorded_tolerances(comparison.attributes()) !=
        recorded_tolerances(reference->attributes())) {
      return {"its tolerances changed"};
    }
    if (!result.differences.notes.empty()) {
      // The golden stays though the run is not quite equal, and its text must describe it.
      summary = Summary(kSummaryLines);
      replay(*reference, std::array<Sink*, 1>{&summary}, progress);
    }
    return {};
  } catch (const NewerFormat&) {
    throw;
  } catch (const InputError& error) {
    return {fmt::format("replaces what could not be read: {}", error.what())};
  }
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
  std::atomic<std::size_t> done = 0;
  const Progress report = [&](std::size_t /*ticks_done*/, std::size_t /*ticks*/) {
    if (options.progress) options.progress(done, suite.entries.size());
  };
  parallel_for(
      suite.entries.size(), options.workers, [&](std::size_t index, std::size_t /*worker*/) {
        const SuiteEntry& entry = suite.entries[index];
        CaseResult& result = all.cases[index];
        result.name = entry.scenario.string();
        result.golden = entry.golden.string();
        result.attempt([&] {
          handle(load_scenario(result.name, options.registry), entry.golden, report, result);
        });
        ++done;
        report(0, 0);
      });
  if (suite.entries.empty()) {
    all.cases.push_back({.name = joined(options.paths, ", ")});
    all.cases.back().fail("there is no scenario here (files named _*.toml are only bases)");
  }
  return all;
}

constexpr const char* kOrphan =
    "this golden has no scenario; delete it and its .txt, or restore the scenario";

}  // namespace

void CaseResult::fail(std::string message, Status how) {
  status = std::max(status, how);
  messages.push_back(std::move(message));
}

void CaseResult::take(Differences found) {
  differences = std::move(found);
  for (std::string& line : differences.lines()) {
    fail(std::move(line), differences.same() ? Status::passed : Status::failed);
  }
}

void CaseResult::attempt(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  try {
    work();
  } catch (const InputError& error) {
    fail(error.what(), Status::bad_input);
  } catch (const fs::filesystem_error& error) {
    fail(fmt::format("{}: {}", error.path1().string(), error.code().message()), Status::bad_input);
  } catch (const SystemError& error) {
    fail(error.what(), Status::system_failure);
  }
  seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Status SuiteResult::status() const {
  Status worst = Status::passed;
  for (const CaseResult& one : cases) worst = std::max(worst, one.status);
  return worst;
}

Value SuiteResult::report() const {
  constexpr std::array kNames{"passed", "failed", "bad_input", "system_failure"};
  Value::List listed;
  for (const CaseResult& one : cases) {
    listed.emplace_back(
        Value::Map{{"name", one.name},
                   {"golden", one.golden},
                   {"status", kNames.at(static_cast<std::size_t>(one.status))},
                   {"written", one.written},
                   {"messages", Value::List(one.messages.begin(), one.messages.end())},
                   {"differences", one.differences.report()}});
  }
  return Value::Map{{"passed", status() == Status::passed}, {"cases", listed}};
}

SuiteResult check_suite(const SuiteOptions& options) {
  const Suite suite = find_suite(options.paths, options.golden_folder);
  SuiteResult all = run_suite(suite, options, &check_one);
  for (const fs::path& orphan : suite.orphans) {
    all.cases.emplace_back(CaseResult{.name = orphan.string(), .golden = orphan.string()})
        .fail(kOrphan);
  }
  return all;
}

SuiteResult bless_suite(const SuiteOptions& options) {
  const Suite suite = find_suite(options.paths, options.golden_folder);
  SuiteResult all = run_suite(suite, options, &bless_one);
  for (const fs::path& orphan : suite.orphans) {
    all.cases.push_back(
        {.name = orphan.string(), .golden = orphan.string(), .messages = {kOrphan}});
  }
  return all;
}

Differences diff_sources(const Source& result, const Source& reference, Tolerance tolerance,
                         const Progress& progress) {
  // The reference's tolerances count, so that a change cannot excuse itself by loosening them.
  const Source& judge = reference.attributes().find("scenario") != nullptr ? reference : result;
  Comparison comparison(reference,
                        tolerances_in(recorded_tolerances(judge.attributes()), tolerance));
  replay(result, std::array<Sink*, 1>{&comparison}, progress);
  return with_causes(comparison, reference);
}

SuiteResult diff_results(const fs::path& result, const fs::path& reference, Tolerance tolerance,
                         const Progress& progress) {
  const auto diff_files = [&](const fs::path& ours, const fs::path& theirs) {
    const std::unique_ptr<Source> opened = open_result(ours);
    return diff_sources(*opened, *open_result(theirs), tolerance, progress);
  };
  SuiteResult all;
  if (!fs::is_directory(result) || !fs::is_directory(reference)) {
    all.cases.push_back({.name = result.string(), .golden = reference.string()});
    all.cases.back().take(diff_files(result, reference));
    return all;
  }
  std::set<fs::path> names;
  for (const fs::path& folder : {result, reference}) {
    for (const fs::path& file : files_under(folder, ".h5"))
      names.insert(file.lexically_relative(folder));
  }
  if (names.empty())
    all.cases.emplace_back(CaseResult{.name = result.string()})
        .fail("neither folder holds a result");
  for (const fs::path& name : names) {
    CaseResult& one = all.cases.emplace_back(
        CaseResult{.name = name.string(), .golden = (reference / name).string()});
    for (const fs::path& folder : {result, reference}) {
      if (!fs::exists(folder / name))
        one.fail(fmt::format("it is missing from {}", folder.string()));
    }
    if (one.status == Status::passed)
      one.attempt([&] { one.take(diff_files(result / name, reference / name)); });
  }
  return all;
}

}  // namespace tickproof
