// The only file that includes CLI11.
#include "cli/app/parse.hpp"

#include <CLI/CLI.hpp>

#include "sim/base/text.hpp"

namespace tickproof::cli {
namespace {

void add_argument(CLI::App& app, const Argument& argument) {
  std::visit(
      [&]<class T>(T* target) {
        if constexpr (std::is_same_v<T, bool>) {
          app.add_flag(argument.names, *target, argument.help);
        } else {
          CLI::Option* option = app.add_option(argument.names, *target, argument.help);
          option->required(argument.required)->type_name(argument.placeholder);
          // One value for each use, so that an option cannot swallow a positional argument.
          if (argument.names.starts_with('-')) option->allow_extra_args(false);
          if constexpr (std::is_same_v<T, std::size_t>) {
            option->check([](const std::string& text) {
              return text.starts_with('-') ? "must not be negative" : "";
            });
          }
        }
      },
      argument.target);
}

}  // namespace

Command* parse_arguments(int argc, const char* const* argv, std::vector<CommandType>& commands,
                         bool& json) {
  CLI::App app(
      "Runs gameplay mechanics without the game, and proves that they still do what they did.",
      "tickproof");
  app.footer(
      "Exit status: 0 all is well; 1 behaviour differs or a check failed; 2 bad input or usage; 3 "
      "the system failed.");
  app.set_version_flag("--version", "tickproof " + std::string(version()));
  app.add_flag("--json", json, "Print the result as JSON");
  app.require_subcommand(1);
  std::vector<std::string> names;
  for (CommandType& type : commands) {
    CLI::App* parser = app.add_subcommand(names.emplace_back(type.name), type.help);
    for (const Argument& argument : type.command->arguments()) add_argument(*parser, argument);
    parser->add_flag("--json", json, "Print the result as JSON");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      throw InputError(std::string(error.what()) + "; see 'tickproof " +
                       app.get_subcommands()[0]->get_name() + " --help'");
    }
    if (argc < 2)
      throw InputError("give a command: " + joined(names, ", ") + "; see 'tickproof --help'");
    throw InputError("unknown command '" + std::string(argv[1]) + "'" + suggestion(argv[1], names));
  }
  const auto chosen =
      std::ranges::find(commands, app.get_subcommands()[0]->get_name(), &CommandType::name);
  return chosen->command.get();
}

}  // namespace tickproof::cli
