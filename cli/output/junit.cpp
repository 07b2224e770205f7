#include "cli/output/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "sim/base/files.hpp"
#include "sim/base/text.hpp"

namespace tickproof::cli {
namespace {

/// XML 1.0 cannot hold most control characters even when escaped, nor bytes that are not UTF-8.
std::string legal(std::string text) {
  const bool is_text = is_utf8(text);
  std::ranges::replace_if(
      text,
      [=](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || (c > 127 && !is_text); },
      '?');
  return text;
}

}  // namespace

void write_junit(const std::filesystem::path& file, const SuiteResult& result) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  int failures = 0;
  int errors = 0;
  for (const CaseResult& one : result.cases) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "tickproof";
    test.append_attribute("name") = legal(one.name).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", one.seconds).c_str();
    if (one.status == Status::passed) continue;
    ++(one.status == Status::failed ? failures : errors);
    pugi::xml_node problem = test.append_child(one.status == Status::failed ? "failure" : "error");
    problem.append_attribute("message") = legal(one.messages.front()).c_str();
    problem.text() = legal(joined(one.messages, "\n")).c_str();
  }
  suite.append_attribute("name") = "tickproof";
  suite.append_attribute("tests") = result.cases.size();
  suite.append_attribute("failures") = failures;
  suite.append_attribute("errors") = errors;
  std::ostringstream xml;
  document.save(xml, "  ");
  make_folders(file.parent_path());
  write_file(file, xml.str());
}

}  // namespace tickproof::cli
