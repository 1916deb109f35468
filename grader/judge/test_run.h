#pragma once

#include <atomic>

#include "judge/examiner.h"

namespace grader {

/// Runs one compiled submission on single tests and checks its output. Thread-safe.
class TestRun {
 public:
  struct Outcome {
    /// Without the test's name and group.
    TestResult result;
    /// False for a judge error, and for a time-out that no run on an idle judge backs.
    bool certain = false;
  };

  TestRun(Runner& runner, const Program& program, const Limits& limits, const Examiner& examiner)
      : runner_(runner), program_(program), limits_(limits), examiner_(examiner) {}

  /// A failure of the grader's own is retried, and then becomes a judge error.
  Outcome run(const TestCase& test, const std::stop_token& cancel);

  /// Leaves the output in `output`, and throws for a failure of the grader's own. With `glance_time`, as in a
  /// search, it is one run within that time, whose failure gets no second look.
  Outcome attempt(const TestCase& test, const fs::path& output, std::optional<Milliseconds> glance_time,
                  const std::stop_token& cancel);

 private:
  /// One run of the program.
  struct Pass : ProgramChecker::Interaction {
    bool certain = true;
  };

  Pass run_once(const sandbox::Command& command, const CheckFiles& files, bool alone,
                const std::stop_token& cancel);
  /// Runs it again, alone, where a time-out may be the machine's doing.
  Pass run_and_settle(sandbox::Command command, const CheckFiles& files, const std::stop_token& cancel);

  Runner& runner_;
  const Program& program_;
  Limits limits_;
  const Examiner& examiner_;
  /// Set once the program has timed out waiting even on an idle judge. A program that blocks on every
  /// test would otherwise stop all other judging once for each of them.
  std::atomic<bool> known_to_block_ = false;
};

}  // namespace grader
