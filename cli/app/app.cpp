#include "cli/app/app.hpp"

#include <fmt/core.h>

#include "cli/app/parse.hpp"
#include "cli/app/terminal.hpp"
#include "cli/commands/all.hpp"
#include "sim/report/json.hpp"

namespace tickproof {
namespace {

int print_outcome(const cli::Outcome& outcome, bool json) {
  const std::string text = json ? json_text(outcome.report) + '\n' : outcome.text;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw SystemError("cannot write to the standard output");
  }
  return static_cast<int>(outcome.status);
}

int print_error(const std::string& message, int status, bool json) {
  std::fputs(fmt::format("tickproof: {}\n", message).c_str(), stderr);
  if (json)
    std::puts(
        json_text(Value::Map{{"passed", false}, {"error", message}, {"status", status}}).c_str());
  return status;
}

cli::Outcome run_on_terminal(cli::Command& command, cli::Context context) {
  cli::Terminal terminal;
  context.progress = [&](std::size_t done, std::size_t total) { terminal.report(done, total); };
  return command.run(context);
}

}  // namespace

int run_command_line(int argc, const char* const* argv, Registry mechanics,
                     std::map<std::string, std::string> fingerprints) {
  constexpr int kBadInput = static_cast<int>(Status::bad_input);
  constexpr int kSystemFailure = static_cast<int>(Status::system_failure);
  constexpr int kSignalled = 128;  // plus the signal's number, as shells report it
  bool json = false;
  try {
    std::vector<cli::CommandType> commands = cli::all_commands();
    cli::Command* command = cli::parse_arguments(argc, argv, commands, json);
    if (command == nullptr) return 0;
    cli::Context context{.registry = std::make_shared<const Registry>(std::move(mechanics)),
                         .fingerprints = std::move(fingerprints)};
    return print_outcome(run_on_terminal(*command, std::move(context)), json);
  } catch (const cli::Interrupted& stop) {
    return print_error("interrupted; no file is half written", kSignalled + stop.signal, json);
  } catch (const InputError& error) {
    return print_error(error.what(), kBadInput, json);
  } catch (const std::filesystem::filesystem_error& error) {
    return print_error(fmt::format("{}: {}", error.path1().string(), error.code().message()),
                       kBadInput, json);
  } catch (const std::bad_alloc&) {
    return print_error("out of memory", kSystemFailure, json);
  } catch (const std::exception& error) {
    return print_error(error.what(), kSystemFailure, json);
  }
}

}  // namespace tickproof
