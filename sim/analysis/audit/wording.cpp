// An audit's result, for people and for scripts.
#include <fmt/core.h>

#include <algorithm>

#include "sim/analysis/audit/audit.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

constexpr std::array kCatchers{"nothing", "golden", "expectation"};

const char* name_of(Catcher catcher) { return kCatchers.at(static_cast<std::size_t>(catcher)); }

Value list_of(const std::vector<std::string>& texts) {
  return Value::List(texts.begin(), texts.end());
}

std::string first_lines(const std::vector<std::string>& lines, std::string_view indent) {
  constexpr std::size_t kShown = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), kShown); ++i) {
    text += fmt::format("{}{}\n", indent, lines[i]);
  }
  if (lines.size() > kShown) text += fmt::format("{}and {} more\n", indent, lines.size() - kShown);
  return text;
}

/// A heading, and then names in lines that fit a terminal.
std::string paragraph(std::string_view heading, const std::vector<std::string>& names) {
  constexpr std::size_t kWidth = 100;
  if (names.empty()) return {};
  std::string text = fmt::format("{} ({}):\n ", heading, names.size());
  for (const std::string& name : names) {
    if (text.size() - text.rfind('\n') + name.size() > kWidth) text += "\n ";
    text += ' ' + name;
  }
  return text + '\n';
}

std::string reruns_text(const ScenarioAudit& audit, bool only_findings) {
  std::string text = first_lines(audit.result.messages, "  FAIL ");
  for (const Rerun& rerun : audit.reruns) {
    if (only_findings && rerun.findings.empty()) continue;
    const char* label = rerun.skipped ? "skip" : rerun.findings.empty() ? "ok" : "FAIL";
    text +=
        fmt::format("  {:4} {}\n", label, rerun.name) + first_lines(rerun.findings, "         ");
    if (!only_findings) text += first_lines(rerun.notes, "         note: ");
  }
  return text;
}

std::string margins_text(const Sensitivity& one) {
  std::string text = fmt::format("  {} = {}", one.path, one.value.text());
  if (one.uses > 1) text += fmt::format(" (with {} more alike)", one.uses - 1);
  if (one.value.is_number()) {
    text += fmt::format(": holds from {} to {}", one.margins.front().holds_to.text(),
                        one.margins.back().holds_to.text());
  }
  text += '\n';
  for (const Margin& margin : one.margins) {
    if (margin.flip.empty()) continue;
    text += fmt::format("      at {}: {}\n", margin.flips_at.text(), margin.flip);
  }
  return text;
}

std::string parameters_text(const ScenarioAudit& audit) {
  std::string margins;
  std::array<std::vector<std::string>, kCatchers.size()> paths;
  for (const Sensitivity& one : audit.parameters) {
    if (std::ranges::any_of(one.margins, [](auto& margin) { return !margin.flip.empty(); })) {
      margins += margins_text(one);
    }
    paths.at(static_cast<std::size_t>(one.caught_by)).push_back(one.path);
  }
  return (margins.empty() ? "" : "margins before an outcome flips:\n" + margins) +
         paragraph("only a golden would catch a change to", paths[1]) +
         paragraph("no golden or expectation would catch a change to", paths[0]);
}

std::string coverage_text(const AuditResult& result) {
  if (result.coverage.empty()) return {};
  std::array<std::vector<std::string>, kCatchers.size()> names;
  for (const Coverage& one : result.coverage) {
    names.at(static_cast<std::size_t>(one.caught_by)).push_back(one.parameter);
  }
  return fmt::format("coverage: an expectation would catch a change to {} of {}\n", names[2].size(),
                     counted(result.coverage.size(), "parameter")) +
         paragraph("only a golden would catch a change to", names[1]) +
         paragraph("no golden or expectation would catch a change to", names[0]) +
         paragraph("mechanics that no scenario uses", result.unused_mechanics);
}

Value report_of(const Sensitivity& one) {
  Value::List margins;
  for (const Margin& margin : one.margins) {
    margins.emplace_back(Value::Map{
        {"holds_to", margin.holds_to}, {"flips_at", margin.flips_at}, {"flip", margin.flip}});
  }
  return Value::Map{{"path", one.path},
                    {"parameter", one.parameter},
                    {"uses", one.uses},
                    {"value", one.value},
                    {"unit", one.unit},
                    {"caught_by", name_of(one.caught_by)},
                    {"margins", std::move(margins)}};
}

Value report_of(const ScenarioAudit& audit) {
  Value::List reruns;
  for (const Rerun& rerun : audit.reruns) {
    reruns.emplace_back(Value::Map{{"kind", rerun.kind},
                                   {"name", rerun.name},
                                   {"skipped", rerun.skipped},
                                   {"findings", list_of(rerun.findings)},
                                   {"notes", list_of(rerun.notes)}});
  }
  Value::List parameters;
  for (const Sensitivity& one : audit.parameters) parameters.push_back(report_of(one));
  return Value::Map{{"name", audit.result.name},
                    {"passed", audit.result.status == Status::passed},
                    {"messages", list_of(audit.result.messages)},
                    {"reruns", std::move(reruns)},
                    {"parameters", std::move(parameters)}};
}

Value::List findings_of(const AuditResult& result) {
  Value::List all;
  for (const ScenarioAudit& audit : result.scenarios) {
    const auto add = [&](const Rerun& rerun, const std::vector<std::string>& texts) {
      for (const std::string& text : texts) {
        all.emplace_back(Value::Map{{"scenario", audit.result.name},
                                    {"kind", rerun.kind},
                                    {"rerun", rerun.name},
                                    {"text", text}});
      }
    };
    add({.kind = "scenario", .name = "as it stands"}, audit.result.messages);
    for (const Rerun& rerun : audit.reruns) add(rerun, rerun.findings);
  }
  return all;
}

}  // namespace

std::string AuditResult::text() const {
  std::string text;
  for (const ScenarioAudit& audit : scenarios) {
    if (is_suite && audit.result.status == Status::passed) continue;
    text += audit.result.name + '\n' + reruns_text(audit, is_suite);
    if (!is_suite) text += parameters_text(audit);
  }
  if (is_suite) text += coverage_text(*this);
  const std::size_t findings = findings_of(*this).size();
  return text + fmt::format("{}: {} in {}\n", findings == 0 ? "passed" : "failed",
                            findings == 0 ? "no finding" : counted(findings, "finding"),
                            counted(scenarios.size(), "scenario"));
}

Value AuditResult::report() const {
  Value::List audits;
  for (const ScenarioAudit& audit : scenarios) audits.push_back(report_of(audit));
  Value::List covered;
  for (const Coverage& one : coverage) {
    covered.emplace_back(Value::Map{{"parameter", one.parameter},
                                    {"caught_by", name_of(one.caught_by)},
                                    {"scenarios", one.scenarios}});
  }
  return Value::Map{{"passed", status() == Status::passed},
                    {"findings", findings_of(*this)},
                    {"scenarios", std::move(audits)},
                    {"coverage", std::move(covered)},
                    {"unused_mechanics", list_of(unused_mechanics)}};
}

}  // namespace tickproof
