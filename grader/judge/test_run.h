#pragma once

#include <atomic>

#include "core/grade.h"
#include "judge/runner.h"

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

  TestRun(Runner& runner, const Program& program, const Limits& limits, const Checker& checker)
      : runner_(runner), program_(program), limits_(limits), checker_(checker) {}

  /// A failure of the grader's own is retried, and then becomes a judge error.
  Outcome run(const TestCase& test, const std::stop_token& cancel);

 private:
  Outcome attempt(const TestCase& test, const std::stop_token& cancel);

  Runner& runner_;
  const Program& program_;
  Limits limits_;
  const Checker& checker_;
  /// Set once the program has timed out waiting even on an idle judge. A program that blocks on every
  /// test would otherwise stop all other judging once for each of them.
  std::atomic<bool> known_to_block_ = false;
};

}  // namespace grader
