#include "cli/output/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/base/text.hpp"

namespace tickproof::cli {
namespace {

using Cases = std::vector<const CaseResult*>;

/// A code span, in which nothing that a user wrote is markup, a link or a mention.
std::string code(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  const std::string pad = fence.size() > 1 ? " " : "";
  return fence + pad + text + pad + fence;
}

struct Group {
  std::vector<std::string> themes;  ///< Empty when unexplained.
  Cases cases;                      ///< The most severe first.

  [[nodiscard]] Severity severity() const { return cases.front()->differences.severity(); }
  /// Unexplained outcomes, other outcomes or unexplained changes, and then the rest.
  [[nodiscard]] auto rank() const {
    const bool needs_a_look = themes.empty() || severity() == Severity::outcome;
    return std::tuple(!needs_a_look, severity(), !themes.empty());
  }
};

std::vector<Group> groups_of(const Cases& changed) {
  std::map<std::vector<std::string>, Cases> by_themes;
  for (const CaseResult* one : changed) {
    std::vector<std::string> themes;
    for (const Cause& cause : one->differences.causes.value_or(std::vector<Cause>())) {
      if (cause.explains) themes.push_back(cause.theme);
    }
    std::ranges::sort(themes);
    by_themes[themes].push_back(one);
  }
  std::vector<Group> groups;
  for (auto& [themes, cases] : by_themes) {
    std::ranges::stable_sort(cases, {}, [](auto* one) { return one->differences.severity(); });
    groups.push_back({themes, cases});
  }
  std::ranges::stable_sort(groups, {}, &Group::rank);
  return groups;
}

std::string item(const CaseResult& one, std::string_view label,
                 std::span<const std::string> lines) {
  std::string text = fmt::format("- {}{}\n", code(one.name), label);
  for (const std::string& line : lines) text += fmt::format("  - {}\n", code(line));
  return text;
}

std::string section(const Group& group) {
  constexpr std::size_t kThemesShown = 3;
  constexpr std::array kLabels{": **outcomes changed**", ": timing changed",
                               ": the same events and hits, other values"};
  std::vector<std::string> titles;
  for (const std::string& theme : group.themes) {
    if (titles.size() < kThemesShown) titles.push_back(code(theme));
  }
  if (group.themes.size() > kThemesShown) {
    titles.push_back(fmt::format("{} more", group.themes.size() - kThemesShown));
  }
  if (titles.empty())
    titles.emplace_back("Unexplained: no parameter, default or input file changed");
  std::string text =
      fmt::format("\n### {} ({})\n\n", joined(titles, "; "), counted(group.cases.size(), "result"));
  for (const CaseResult* one : group.cases) {
    const Severity severity = one->differences.severity();
    const std::vector<std::string> lines = one->differences.effect_lines();
    // What is explained and changes no outcome needs no more than its first effect.
    const bool in_full = group.themes.empty() || severity == Severity::outcome;
    text += item(*one, kLabels.at(static_cast<std::size_t>(severity)),
                 std::span(lines).first(in_full || lines.empty() ? lines.size() : 1));
  }
  return text;
}

}  // namespace

std::string markdown_review(const SuiteResult& result) {
  Cases changed;
  Cases uncompared;
  for (const CaseResult& one : result.cases) {
    if (one.status == Status::passed) continue;
    (one.differences.same() ? uncompared : changed).push_back(&one);
  }
  const auto outcomes = std::ranges::count_if(
      changed, [](auto* one) { return one->differences.severity() == Severity::outcome; });
  const auto unexplained =
      std::ranges::count_if(changed, [](auto* one) { return !one->differences.explained(); });
  std::string text = fmt::format("## {} of {} changed\n", changed.size() + uncompared.size(),
                                 counted(result.cases.size(), "result"));
  if (!changed.empty()) {
    text += fmt::format("\n{} with changed outcomes, {} unexplained.\n", outcomes, unexplained);
  }
  for (const Group& group : groups_of(changed)) text += section(group);
  if (!uncompared.empty()) {
    text += fmt::format("\n### Added, removed or unreadable ({})\n\n",
                        counted(uncompared.size(), "result"));
    for (const CaseResult* one : uncompared) text += item(*one, "", one->messages);
  }
  return text;
}

}  // namespace tickproof::cli
