#include "sim/run/diff.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "sim/record/file_reader.hpp"
#include "sim/run/causes.hpp"
#include "sim/run/suite.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof {
namespace fs = std::filesystem;

Differences with_causes(const Comparison& finished, const Source& reference) {
  Differences found = finished.differences();
  if (!found.same()) found.causes = find_causes(finished.attributes(), reference.attributes());
  return found;
}

Differences diff_sources(const Source& result, const Source& reference, Tolerance tolerance,
                         const Progress& progress) {
  // The reference's tolerances count, so that a change cannot excuse itself by loosening them.
  const Source& judge = reference.attributes().find("scenario") != nullptr ? reference : result;
  Comparison comparison(reference,
                        Tolerances(attribute_document(judge.attributes(), "tolerance"), tolerance));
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
