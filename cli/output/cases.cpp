#include "cli/output/cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"

namespace tickproof::cli {

std::string cases_text(const SuiteResult& result) {
  constexpr std::array kLabels{"NOTE", "FAIL", "ERROR", "ERROR"};
  std::string text;
  for (const CaseResult& one : result.cases) {
    if (one.messages.empty()) continue;
    text += one.written ? fmt::format("WROTE {}\n", one.golden)
                        : fmt::format("{} {}\n", kLabels.at(static_cast<std::size_t>(one.status)),
                                      one.name);
    for (const std::string& message : one.messages) text += fmt::format("  {}\n", message);
  }
  return text;
}

std::string tally_text(const SuiteResult& result, std::string_view good, std::string_view bad) {
  const auto passed = std::ranges::count(result.cases, Status::passed, &CaseResult::status);
  return fmt::format("{} {}, {} {}\n", passed, good, std::ssize(result.cases) - passed, bad);
}

std::string verdict_text(std::size_t expectations, std::size_t problems) {
  return problems == 0 ? fmt::format("passed: {}\n", counted(expectations, "expectation"))
                       : fmt::format("failed: {}\n", counted(problems, "problem"));
}

}  // namespace tickproof::cli
