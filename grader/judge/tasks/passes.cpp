#include "judge/tasks/passes.h"

#include <fmt/format.h>

#include <memory>
#include <stdexcept>

namespace grader {

std::optional<CheckerResult> run_passes(TestRun& run, const Checkers& checkers, const StartPass& start) {
  sandbox::Command command = run.command();
  const TestCase& test = run.test();
  CheckerFiles files{test.input.path, test.answer.path, command.output,
                     checkers.arguments_for(test.checker_arguments)};
  std::shared_ptr<const TemporaryFile> feedback;
  for (int pass = 1;; ++pass) {
    command.input = files.input;
    const TestRun::Run& last =
        run.measure(command, [&](const sandbox::Command& limited, bool alone, const std::stop_token& cancel) {
          return start(limited, files, alone, cancel);
        });
    if (!last.opinion && !last.result.succeeded()) return std::nullopt;
    CheckerResult opinion = checkers.check(files, last.opinion.value_or(CheckerResult{.accepted = true}));
    if (!opinion.next_pass) return opinion;
    if (pass >= checkers.max_passes())
      throw std::runtime_error(fmt::format("the checker asked for more passes than the problem's {}", pass));
    feedback = opinion.next_pass;
    files.feedback = feedback->path();
    files.input = files.feedback / kNextPass;
  }
}

}  // namespace grader
