#include "core/grade.h"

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

}  // namespace grader
