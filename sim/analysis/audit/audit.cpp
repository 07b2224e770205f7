#include "sim/analysis/audit/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "sim/analysis/audit/nudges.hpp"
#include "sim/analysis/audit/reruns.hpp"
#include "sim/run/parallel.hpp"
#include "sim/run/suite.hpp"
#include "sim/scenario/level_cache.hpp"

namespace tickproof {
namespace {

namespace fs = std::filesystem;
using namespace auditing;

void examine(const Scenario& scenario, const AuditOptions& options, bool margins,
             ScenarioAudit& audit) {
  Played reference{.variant = Variant{scenario}};
  reference.trace = trace_of(reference.variant, options.progress);
  if (!reference.trace.broken.empty()) audit.result.fail(reference.trace.broken);
  for (const Failure& failure : reference.trace.failures) audit.result.fail(failure.line());
  audit.reruns = reruns_of(reference, options.rates, options.workers, options.progress);
  for (const Rerun& rerun : audit.reruns) {
    if (!rerun.findings.empty()) audit.result.status = Status::failed;
  }
  if (!options.nudges) return;
  audit.parameters = sensitivities_of(reference, margins, options.workers, options.progress);
}

std::vector<std::string> files_of(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    for (const fs::path& file : scenarios_at(path)) {
      if (seen.insert(fs::weakly_canonical(file)).second) files.push_back(file.string());
    }
  }
  return files;
}

void add_coverage(AuditResult& result, const Registry& registry,
                  const std::set<std::string>& used) {
  std::map<std::string, Coverage> all;
  for (const auto& type : registry.types()) {
    if (used.contains(type->key)) {
      for (const std::string& name : parameters_of(*type)) all[name];
    } else if (result.is_suite) {
      result.unused_mechanics.push_back(type->key);
    }
  }
  for (const ScenarioAudit& audit : result.scenarios) {
    std::set<std::string> counted;
    for (const Sensitivity& one : audit.parameters) {
      Coverage& coverage = all[one.parameter];
      coverage.caught_by = std::max(coverage.caught_by, one.caught_by);
      if (counted.insert(one.parameter).second) ++coverage.scenarios;
    }
  }
  for (auto& [name, coverage] : all) {
    coverage.parameter = name;
    result.coverage.push_back(std::move(coverage));
  }
}

}  // namespace

ScenarioAudit audit_scenario(const Scenario& scenario, const AuditOptions& options) {
  ScenarioAudit audit{.result = CaseResult{.name = scenario.file}};
  examine(scenario, options, true, audit);
  return audit;
}

AuditResult audit(const AuditOptions& options) {
  for (const double rate : options.rates) {
    if (rate >= 1 && rate <= limits::kTickRate) continue;
    throw InputError(
        fmt::format("a tick rate must be from 1 to {}, not {}", limits::kTickRate, rate));
  }
  AuditResult result{.is_suite = options.paths.size() != 1 || fs::is_directory(options.paths[0])};
  const std::vector<std::string> files = result.is_suite ? files_of(options.paths) : options.paths;
  result.scenarios.resize(files.size());
  std::vector<std::set<std::string>> keys(files.size());
  std::atomic<std::size_t> done = 0;
  const auto levels = std::make_shared<LevelCache>();
  AuditOptions each = options;
  if (result.is_suite) {
    each.progress = [&](std::size_t /*part*/, std::size_t /*parts*/) {
      if (options.progress) options.progress(done, files.size());
    };
  }
  parallel_for(files.size(), options.workers, [&](std::size_t index, std::size_t /*worker*/) {
    ScenarioAudit& audit = result.scenarios[index];
    audit.result.name = files[index];
    const auto work = [&] {
      const Scenario scenario =
          load_scenario(files[index], options.registry, options.overrides, {}, levels);
      for (const MechanicSetup& used : scenario.setup.mechanics) keys[index].insert(used.type->key);
      examine(scenario, each, !result.is_suite, audit);
    };
    result.is_suite ? audit.result.attempt(work) : work();
    ++done;
  });
  if (files.empty()) {
    result.scenarios.push_back({.result = empty_suite_case(options.paths)});
  } else if (options.nudges) {
    for (std::set<std::string>& more : std::span(keys).subspan(1)) keys[0].merge(more);
    add_coverage(result, *options.registry, keys[0]);
  }
  return result;
}

Status AuditResult::status() const {
  Status worst = Status::passed;
  for (const ScenarioAudit& audit : scenarios) worst = std::max(worst, audit.result.status);
  return worst;
}

}  // namespace tickproof
