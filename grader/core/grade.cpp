#include "core/grade.h"

#include <algorithm>
#include <utility>

namespace grader {

const TestResult* Grade::first_failure() const {
  for (const TestResult& test : tests) {
    if (is_failure(test.verdict)) return &test;
  }
  return nullptr;
}

Grade student_view(Grade grade) {
  // The cause may quote a checker, an answer or a path on the judging machine.
  if (grade.verdict == Verdict::judge_error) {
    grade.message = "The grader failed. This is not your fault, and it does not count as a zero.";
  }
  int hidden = 0;
  for (TestResult& test : grade.tests) {
    // A name such as "one-cell" gives away what is in the test.
    if (!test.visible) test.name = "hidden test " + std::to_string(++hidden);
    if (test.student_message) test.message = *std::exchange(test.student_message, std::nullopt);
    if (test.visible && test.verdict != Verdict::judge_error) continue;
    // Even an exit status or a signal can carry a hidden input out, a few bits at a time.
    test.message.clear();
    test.errors.clear();
  }
  return grade;
}

Grade samples_view(const Grade& grade) {
  Grade shown{.problem = grade.problem,
              .problem_version = grade.problem_version,
              .language = grade.language,
              .verdict = grade.verdict == Verdict::compile_error ? grade.verdict : Verdict::skipped,
              .max_score = grade.max_score,
              .time_limit_ms = grade.time_limit_ms,
              .memory_limit_kib = grade.memory_limit_kib,
              .compile_log = grade.compile_log,
              .message = "Only the samples' results are shown until the assignment closes.",
              .groups = {{.name = "samples"}}};
  for (const TestResult& test : student_view(grade).tests) {
    if (!test.visible) continue;
    shown.tests.emplace_back(test).group = shown.groups[0].name;
    if (!is_failure(shown.verdict) && test.verdict != Verdict::skipped) shown.verdict = test.verdict;
    shown.time_ms = std::max(shown.time_ms, test.time_ms);
    shown.memory_kib = std::max(shown.memory_kib, test.memory_kib);
  }
  return shown;
}

}  // namespace grader
