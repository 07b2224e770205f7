#include "sim/run/cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>

#include "sim/base/text.hpp"

namespace tickproof {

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
  } catch (const std::filesystem::filesystem_error& error) {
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
                   {"orphan", one.is_orphan},
                   {"messages", Value::List(one.messages.begin(), one.messages.end())},
                   {"differences", one.differences.report()}});
  }
  return Value::Map{{"passed", status() == Status::passed}, {"cases", listed}};
}

CaseResult empty_suite_case(std::span<const std::string> paths) {
  CaseResult none{.name = joined(paths, ", ")};
  none.fail("there is no scenario here (files named _*.toml are only bases)");
  return none;
}

}  // namespace tickproof
