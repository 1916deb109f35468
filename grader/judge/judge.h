#pragma once

#include <functional>

#include "core/grade.h"
#include "judge/runner.h"

namespace grader {

enum class Reuse {
  /// Compile and run anew, and keep the results.
  nothing,
  /// Run anew, and keep no results.
  builds,
  /// Run only what no earlier judging has settled.
  results,
};

/// Progress, for terminals and pages to render. Calls come from any thread, one at a time.
struct JudgeEvents {
  /// The compiler has finished. Of the grade, the limits and the compile log are filled in.
  std::function<void(const Grade&)> compiled;
  /// Each test's final result, in test order.
  std::function<void(const TestResult&)> test_finished;
};

struct JudgeOptions {
  /// Also run the tests that can no longer change the score.
  bool run_all = false;
  /// How many of this submission's tests may run at once. The grade does not depend on it.
  int threads = 1;
  Reuse reuse = Reuse::builds;
  JudgeEvents events;
  /// From compile_ahead.
  std::optional<Program> compiled;
};

struct Judgement {
  Grade grade;
  /// Tests that were run, as opposed to skipped or taken from the cache.
  int tests_run = 0;
};

/// The submission as it is compiled: with the problem's own files copied over it.
Submission with_included(Submission submission, const SourceRules& rules);

/// Does the first step of `judge`, for a caller that does not have the tests yet. Nothing if the problem does
/// not take the submission or the grader failed, which `judge` then finds again, and reports.
std::optional<Program> compile_ahead(Runner& runner, const Submission& submission, const SourceRules& rules);

/// The one judging path: compile, run, check, score. Thread-safe. The grader's own failure comes back
/// as a judge error without a score; only sandbox::Interrupted is thrown.
Judgement judge(Runner& runner, const Problem& problem, const Submission& submission,
                const JudgeOptions& options);

}  // namespace grader
