#pragma once

#include <list>

#include "core/grade.h"
#include "judge/program_checker.h"

namespace grader {

/// A problem's checkers and interactor, ready to run. Thread-safe; their failure is an exception.
class Examiner {
 public:
  /// Keeps a reference to `problem`, and compiles its programs.
  Examiner(Runner& runner, const Problem& problem);

  /// Null for a problem without one.
  const ProgramChecker* interactor() const { return interactor_ ? &*interactor_ : nullptr; }
  Milliseconds time_limit() const { return problem_.checking.limits.time; }
  int passes() const { return problem_.checking.passes; }
  Strings arguments_for(const TestCase& test) const {
    return concatenated(problem_.checking.arguments, test.checker_arguments);
  }

  /// Asks each checker until one does not accept. `so_far` is the interactor's opinion, if there is one.
  CheckResult check(const CheckFiles& files, CheckResult so_far = {.accepted = true}) const;

  /// Fills in the verdict, the share and the messages.
  void record(CheckResult check, const TestCase& test, TestResult& result) const;

 private:
  const Problem& problem_;
  std::vector<double> worths_;
  std::optional<ProgramChecker> interactor_;
  std::list<ProgramChecker> own_;
  std::vector<const Checker*> checkers_;
};

}  // namespace grader
