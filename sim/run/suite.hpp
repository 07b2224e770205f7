#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace tickproof {

struct SuiteEntry {
  std::filesystem::path scenario;
  std::filesystem::path golden;
};

struct Suite {
  std::vector<SuiteEntry> entries;
  std::vector<std::filesystem::path> orphans;  ///< Goldens under a given folder with no scenario.
};

/// The files with that extension, in any letter case, under a folder: sorted, and none hidden.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::string_view extension);

/// The scenarios that a file or folder stands for. Files named `_*.toml` are only bases.
std::vector<std::filesystem::path> scenarios_at(const std::filesystem::path& path);

/// Pairs scenarios with goldens: under `golden_folder` if that is not empty, and otherwise in the
/// folder `golden` beside the nearest one named `scenarios`.
Suite find_suite(std::span<const std::string> paths, const std::filesystem::path& golden_folder);

/// "golden/a/b.h5" gives "scenarios/a/b.toml". Empty for a file in no folder named `golden`.
std::filesystem::path scenario_of_golden(const std::filesystem::path& file);

}  // namespace tickproof
