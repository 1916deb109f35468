#pragma once

#include "judge/runner.h"

namespace grader {

/// A problem's own checker, run in the sandbox. One that crashes, hangs or exits with a status that
/// its convention does not define is an exception, never a verdict.
class ProgramChecker : public Checker {
 public:
  ProgramChecker(Runner& runner, const Submission& source, CheckerConvention convention)
      : runner_(runner), program_(runner.compile_tool(source, "checker")), convention_(convention) {}

  CheckResult check(const CheckFiles& files) const override;

 private:
  Runner& runner_;
  Program program_;
  CheckerConvention convention_;
};

}  // namespace grader
