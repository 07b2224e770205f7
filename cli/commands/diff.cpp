#include "sim/run/diff.hpp"

#include "cli/commands/all.hpp"
#include "cli/commands/log_arguments.hpp"
#include "cli/output/cases.hpp"
#include "cli/output/markdown.hpp"
#include "sim/run/logs.hpp"

namespace tickproof::cli {
namespace {

class Diff final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return log_.after(
        {{.names = "A",
          .target = &result_,
          .help = "A result, a folder of them, or an engine's CSV log",
          .required = true},
         {.names = "B",
          .target = &reference_,
          .help = "The reference to compare it with",
          .required = true},
         {"--atol", &tolerance_.absolute, "Allow values to differ by this much", "X"},
         {"--rtol", &tolerance_.relative, "And by this share of B's value", "X"},
         {"--markdown", &markdown_, "Print a review for a pull request, grouped by what changed"}});
  }

  Outcome run(const Context& context) override {
    for (const double allowed : {tolerance_.absolute, tolerance_.relative}) {
      if (!std::isfinite(allowed) || allowed < 0)
        throw InputError("a tolerance must be a finite number from 0");
    }
    const bool has_log = is_log_file(result_) || is_log_file(reference_);
    if (!has_log) log_.require_unused();
    const SuiteResult result =
        has_log ? diff_logs(result_, reference_, log_.format(), tolerance_)
                : diff_results(result_, reference_, tolerance_, context.progress);
    return {.status = result.status(),
            .text = markdown_ ? markdown_review(result)
                              : cases_text(result) + tally_text(result, "same", "different"),
            .report = result.report()};
  }

 private:
  std::string result_;
  std::string reference_;
  Tolerance tolerance_;
  LogArguments log_;
  bool markdown_ = false;
};

}  // namespace

CommandType diff_command() {
  return {"diff", "Compare two results, folders of them, or engine logs", std::make_unique<Diff>()};
}

}  // namespace tickproof::cli
