#include "sim/run/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/files.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace fs = std::filesystem;
namespace {

fs::path normal(const fs::path& path) {
  return (fs::absolute(path) / "x").lexically_normal().parent_path();
}

/// Where `path`, a scenario or a folder of them, is mirrored under `golden`.
fs::path beside_scenarios(const fs::path& path) {
  const fs::path whole = normal(path);
  for (fs::path folder = whole; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() != "scenarios") continue;
    const fs::path golden =
        normal(folder.parent_path() / "golden" / whole.lexically_relative(folder));
    return path.is_absolute() ? golden : golden.lexically_proximate(fs::current_path());
  }
  return {};
}

fs::path golden_of(const fs::path& scenario, const fs::path& given, const fs::path& golden_folder) {
  fs::path golden = beside_scenarios(scenario);
  if (!golden_folder.empty()) {
    golden = golden_folder /
             (scenario == given ? scenario.filename() : scenario.lexically_relative(given));
  } else if (golden.empty()) {
    throw InputError(
        Place::named(scenario.string()),
        "it is in no folder named 'scenarios', so say where its golden is with --golden");
  }
  return golden.replace_extension(".h5");
}

}  // namespace

std::vector<fs::path> files_under(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink,
                                         error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (lower_case(entry->path().extension().string()) == extension) {
      files.push_back(entry->path());
    }
  }
  if (error) throw_file_error("list", folder, error.value());
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> scenarios_at(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw_file_error("read", path, error.value());
  std::vector<fs::path> files =
      fs::is_directory(status) ? files_under(path, ".toml") : std::vector{path};
  std::erase_if(files,
                [](const fs::path& file) { return file.filename().string().starts_with('_'); });
  return files;
}

Suite find_suite(std::span<const std::string> paths, const fs::path& golden_folder) {
  Suite suite;
  std::map<fs::path, fs::path> owners;  // Of each golden.
  std::set<fs::path> stored;
  for (const fs::path path : paths) {
    for (const fs::path& scenario : scenarios_at(path)) {
      const fs::path golden = golden_of(scenario, path, golden_folder);
      const auto [owner, is_new] = owners.emplace(normal(golden), scenario);
      if (is_new) suite.entries.push_back({.scenario = scenario, .golden = golden});
      if (is_new || normal(owner->second) == normal(scenario)) continue;
      throw InputError(fmt::format("{} and {} would share the golden {}", owner->second.string(),
                                   scenario.string(), golden.string()));
    }
    if (!fs::is_directory(path)) continue;
    // A folder above `scenarios` holds its goldens itself.
    fs::path folder = golden_folder.empty() ? beside_scenarios(path) : golden_folder;
    if (folder.empty()) folder = path / "golden";
    if (!fs::is_directory(folder)) continue;
    for (const fs::path& golden : files_under(folder, ".h5")) stored.insert(golden);
  }
  std::ranges::copy_if(stored, std::back_inserter(suite.orphans),
                       [&](const fs::path& golden) { return !owners.contains(normal(golden)); });
  return suite;
}

fs::path scenario_of_golden(const fs::path& file) {
  const fs::path golden = fs::absolute(file).lexically_normal();
  for (fs::path folder = golden.parent_path(); folder.has_filename();
       folder = folder.parent_path()) {
    if (folder.filename() != "golden") continue;
    return folder.parent_path() / "scenarios" /
           golden.lexically_relative(folder).replace_extension(".toml");
  }
  return {};
}

}  // namespace tickproof
