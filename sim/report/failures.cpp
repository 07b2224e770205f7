#include "sim/report/failures.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/base/files.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/record/file_writer.hpp"
#include "sim/report/report.hpp"
#include "sim/run/parallel.hpp"
#include "sim/scenario/level_cache.hpp"

namespace tickproof {
namespace {

namespace fs = std::filesystem;

/// "scenarios/a/b.toml" gives "a/b.html": its place under the checked folder, or its name.
fs::path page_name(const fs::path& scenario, const SuiteOptions& options,
                   std::set<fs::path>& used) {
  fs::path name = scenario.filename();
  for (const fs::path folder : options.paths) {
    const fs::path inside =
        scenario.lexically_normal().lexically_relative(folder.lexically_normal());
    if (!inside.empty() && inside != "." && *inside.begin() != "..") name = inside;
  }
  const std::string stem = name.replace_extension().string();
  name = stem + ".html";
  for (int twin = 2; !used.insert(name).second; ++twin)
    name = fmt::format("{}-{}.html", stem, twin);
  return name;
}

void write_failure_report(const CaseResult& failed, const fs::path& page, const SuiteOptions& suite,
                          const std::shared_ptr<LevelCache>& levels) {
  const Scenario scenario = load_scenario(failed.name, suite.registry, {}, {}, levels);
  refuse_overwriting(page, scenario.assets.paths());
  make_folders(page.parent_path());
  // Through a file, since a run may be larger than memory. Never committed, it goes by itself.
  const PendingFile scratch(page.string() + ".h5");
  const std::unique_ptr<Sink> writer = file_writer(scratch.path(), Compression::none);
  const std::vector<Failure> failures =
      run_scenario(scenario, std::array{writer.get()}, suite.progress);
  const std::unique_ptr<Source> golden =
      fs::exists(failed.golden) ? open_result(failed.golden) : nullptr;
  write_file(page, report_page(*open_result(scratch.path()), {.title = failed.name,
                                                              .against = golden.get(),
                                                              .against_title = failed.golden,
                                                              .scenario = &scenario,
                                                              .differences = failed.differences,
                                                              .failures = failures,
                                                              .progress = suite.progress}));
}

}  // namespace

void write_failure_reports(SuiteResult& checked, const fs::path& folder,
                           const SuiteOptions& options) {
  std::set<fs::path> used;
  std::vector<std::pair<CaseResult*, fs::path>> pages;
  for (CaseResult& one : checked.cases) {
    // A golden with no scenario, or a folder with none, has nothing to replay.
    if (one.status != Status::failed || one.is_orphan || one.golden.empty()) continue;
    pages.emplace_back(&one, folder / page_name(one.name, options, used));
  }
  const auto levels = std::make_shared<LevelCache>();
  parallel_for(pages.size(), options.workers, [&](std::size_t index, std::size_t /*worker*/) {
    CaseResult& one = *pages[index].first;
    const fs::path& page = pages[index].second;
    const double seconds = one.seconds;
    one.attempt([&] {
      write_failure_report(one, page, options, levels);
      one.messages.push_back("report: " + page.string());
    });
    one.seconds = seconds;
  });
}

}  // namespace tickproof
