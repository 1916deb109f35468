#include "core/grade.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace grader {

const TestResult* Grade::first_failure() const {
  for (const TestResult& test : tests) {
    if (is_failure(test.verdict)) return &test;
  }
  return nullptr;
}

bool Grade::is_held() const {
  return std::ranges::any_of(tests, [](const TestResult& test) {
    return test.verdict == Verdict::judge_error && test.message.starts_with(kHeldMark);
  });
}

bool Grade::conceals_tests() const {
  return std::ranges::any_of(tests,
                             [](const TestResult& test) { return test.disclosure != Disclosure::at_once; });
}

void disclose(Grade& grade, Disclosure until) {
  for (TestResult& test : grade.tests) {
    if (test.disclosure == Disclosure::at_once || test.disclosure > until) continue;
    test.disclosure = Disclosure::at_once;
    test.visible = true;
  }
  if (!grade.report) return;
  for (Printout& printout : grade.report->printouts) {
    if (printout.disclosure <= until) printout.disclosure = Disclosure::at_once;
  }
}

Grade student_view(Grade grade) {
  // The cause may quote a checker, an answer or a path on the judging machine.
  if (grade.verdict == Verdict::judge_error) {
    grade.message = grade.is_held()
                        ? "This submission has no score yet. It is held for the staff to look at."
                        : "The grader failed. This is not your fault, and it does not count as a zero.";
    // It costs no attempt, so it must not tell how the hidden tests went.
    for (TestResult& test : grade.tests) {
      if (!test.visible) test = {.group = test.group};
    }
    grade.checks.clear();
    grade.diagnosis.reset();
  }
  const auto is_concealed = [](const auto& each) { return each.disclosure != Disclosure::at_once; };
  std::erase_if(grade.tests, is_concealed);
  if (grade.report) {
    std::erase_if(grade.report->printouts, is_concealed);
    grade.report->extra_data.clear();
  }
  int hidden = 0;
  grade.time_ms = grade.memory_kib = 0;
  for (TestResult& test : grade.tests) {
    if (test.student_message) test.message = *std::exchange(test.student_message, std::nullopt);
    if (test.verdict == Verdict::judge_error) test.message = test.errors = "";
    // A name such as "one-cell" gives away what is in the test. A program can steer its messages, its time
    // and its memory, and carry a hidden input out in them. A checker's score is kept in tenths for the same
    // reason.
    if (!test.visible) {
      test = {.name = "hidden test " + std::to_string(++hidden),
              .group = test.group,
              .verdict = test.verdict,
              .share = test.share ? std::optional(std::floor(*test.share * 10) / 10) : std::nullopt,
              .has_usage = false};
    }
    grade.time_ms = std::max(grade.time_ms, test.time_ms);
    grade.memory_kib = std::max(grade.memory_kib, test.memory_kib);
  }
  return grade;
}

Grade samples_view(const Grade& grade) {
  const bool has_run = grade.verdict != Verdict::compile_error || grade.first_failure() != nullptr;
  Grade shown{.problem = grade.problem,
              .problem_version = grade.problem_version,
              .language = grade.language,
              .verdict = has_run ? Verdict::skipped : grade.verdict,
              .max_score = grade.max_score,
              .time_limit_ms = grade.time_limit_ms,
              .memory_limit_kib = grade.memory_limit_kib,
              .compile_log = grade.compile_log,
              .message = grade.report ? "Some tests and the total score are not shown yet."
                                      : "Only the samples' results are shown until the assignment closes.",
              .groups = {{.name = grade.report ? "shown tests" : "samples"}}};
  const Grade for_students = student_view(grade);
  // An autograder that conceals tests means its other texts to be read without them. Any other's may tell of
  // an exam's results.
  if (grade.conceals_tests()) shown.report = for_students.report;
  for (const TestResult& test : for_students.tests) {
    if (!test.visible) continue;
    shown.tests.emplace_back(test).group = shown.groups[0].name;
    if (!is_failure(shown.verdict) && test.verdict != Verdict::skipped) shown.verdict = test.verdict;
    shown.time_ms = std::max(shown.time_ms, test.time_ms);
    shown.memory_kib = std::max(shown.memory_kib, test.memory_kib);
  }
  return shown;
}

}  // namespace grader
