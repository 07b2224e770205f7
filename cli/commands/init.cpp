#include <fmt/core.h>

#include "cli/commands/all.hpp"
#include "cli/commands/starter.hpp"
#include "cli/output/cases.hpp"
#include "sim/base/files.hpp"
#include "sim/report/json.hpp"
#include "sim/run/check.hpp"
#include "sim/scenario/schema.hpp"

namespace tickproof::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWorkflowPath = ".github/workflows/tickproof.yml";
constexpr std::array kGoldens{"golden/cover.h5", "golden/cover.txt", "golden/jump.h5",
                              "golden/jump.txt"};

/// The root of the Git repository that holds `folder`, or else `folder`.
fs::path repository_of(const fs::path& folder) {
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (fs::exists(above / ".git")) return above;
  }
  return folder;
}

std::string workflow_for(const fs::path& suite) {
  if (suite.string().find("${{") != std::string::npos) {
    throw InputError(
        "a workflow cannot name a folder with '${{' in it, which GitHub would evaluate");
  }
  constexpr std::string_view kMark = "@SUITE@";
  std::string text(starter::kWorkflow);
  return text.replace(text.find(kMark), kMark.size(), json_text(suite.generic_string()));
}

class Init final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {
        {.names = "DIR", .target = &given_, .help = "A new or existing folder", .required = true}};
  }

  Outcome run(const Context& context) override {
    if (given_.empty()) throw InputError("give a folder, such as '.'");
    const fs::path whole = fs::weakly_canonical(fs::absolute(given_) / "x").parent_path();
    const fs::path repository = repository_of(whole);
    const std::vector<std::pair<std::string, std::string>> files{
        {"scenarios/_arena.toml", std::string(starter::kArena)},
        {"scenarios/cover.toml", std::string(starter::kCover)},
        {"scenarios/jump.toml", std::string(starter::kJump)},
        {"golden/.gitattributes", std::string(starter::kAttributes)},
        {"golden/.gitignore", std::string(starter::kIgnored)},
        {"tickproof.schema.json", json_text(json_schema(*context.registry)) + '\n'},
        {kWorkflowPath, workflow_for(whole.lexically_relative(repository))}};

    std::vector<fs::path> paths;
    paths.reserve(files.size() + kGoldens.size());
    for (const auto& [name, text] : files) paths.push_back(in_folder(name));
    for (const char* name : kGoldens) paths.push_back(in_folder(name));
    for (const fs::path& path : paths) {
      if (!fs::exists(fs::symlink_status(path))) continue;
      throw InputError(fmt::format("{} already exists; nothing was written", path.string()));
    }
    try {
      for (const auto& [name, text] : files) {
        make_folders(in_folder(name).parent_path());
        write_file(in_folder(name), text);
      }
      bless(context);
    } catch (...) {
      std::error_code ignored;
      for (const fs::path& path : paths) fs::remove(path, ignored);
      throw;
    }
    return outcome(paths, repository == whole ? fs::path() : repository);
  }

 private:
  [[nodiscard]] fs::path in_folder(const std::string& name) const {
    return (fs::path(given_) / name).lexically_normal();
  }

  void bless(const Context& context) const {
    const SuiteResult result =
        bless_suite({.paths = {in_folder("scenarios/cover.toml"), in_folder("scenarios/jump.toml")},
                     .registry = context.registry,
                     .progress = context.progress});
    if (result.status() == Status::passed) return;
    const std::string message = "cannot make the goldens:\n" + cases_text(result);
    if (result.status() == Status::system_failure) throw SystemError(message);
    throw InputError(message);
  }

  [[nodiscard]] Outcome outcome(const std::vector<fs::path>& paths,
                                const fs::path& repository_above) const {
    Outcome done;
    Value::List written;
    for (const fs::path& path : paths) {
      done.text += fmt::format("wrote {}\n", path.string());
      written.emplace_back(path.string());
    }
    done.text += fmt::format("\nNext, in {}: tickproof check\n", given_);
    done.text += "For CI, set the two repository variables that the workflow names.\n";
    if (!repository_above.empty()) {
      done.text += fmt::format("GitHub reads workflows only at the top, so move it to {}\n",
                               (repository_above / kWorkflowPath).string());
    }
    done.report = Value::Map{{"passed", true}, {"written", std::move(written)}};
    return done;
  }

  std::string given_;
};

}  // namespace

CommandType init_command() {
  return {"init", "Start a suite: scenarios, goldens, the schema and a CI workflow",
          std::make_unique<Init>()};
}

}  // namespace tickproof::cli
