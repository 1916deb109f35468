// The task of a whole program that reads standard input and prints to standard output.

#include <memory>
#include <optional>
#include <stop_token>

#include "build/builder.h"
#include "build/runner.h"
#include "core/bundled.h"
#include "core/problem.h"
#include "judge/tasks/checkers.h"
#include "judge/tasks/passes.h"
#include "judge/tasks/task.h"
#include "judge/tasks/test_run.h"
#include "plugin/checker.h"
#include "sandbox/command.h"

namespace grader {
namespace {

class StandardTask : public Task {
 public:
  explicit StandardTask(const Runner& runner) : runner_(runner) {}

  std::optional<CheckerResult> run(TestRun& run, const Checkers& checkers) const override {
    return run_passes(
        run, checkers,
        [&](const sandbox::Command& command, const CheckerFiles&, bool alone, const std::stop_token& cancel) {
          return TestRun::Run{runner_.run(command, alone, cancel)};
        });
  }

  Runner::Captured make_answer(const TestCase& /*test*/, const sandbox::Command& reference) const override {
    return runner_.capture(reference);
  }

 private:
  const Runner& runner_;
};

std::unique_ptr<Task> make_standard_task(const TaskSettings& /*task*/, const Checking& /*checking*/,
                                         Builder& /*builder*/, const Runner& runner) {
  return std::make_unique<StandardTask>(runner);
}

const Bundled<TaskType> kStandardTask({.name = "standard", .make = make_standard_task});

}  // namespace
}  // namespace grader
