#pragma once

#include "search/oracle.h"

namespace grader {

/// What a program did on an input that is not one of the tests.
struct Trial {
  std::string input;
  std::string expected;
  /// Its start, if it is long.
  std::string actual;
  TestResult result;
};

/// Judges it as `like` would be, or else the problem's last test. `glance_time` is as for TestRun::attempt.
Trial run_trial(Oracle& oracle, const Program& program, std::string input, std::string expected,
                std::optional<Milliseconds> glance_time, const TestCase* like = nullptr);

/// Printable, and cut where it is long.
Counterexample shown(const Trial& trial);

}  // namespace grader
