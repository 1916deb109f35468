#pragma once

#include <functional>

#include "judge/runner.h"
#include "problem/descriptor.h"

namespace grader {

struct Finding {
  /// "test data", or a solution's path in the problem's folder.
  std::string subject;
  bool passed = false;
  std::string detail;
  /// The check could not be made, because the grader failed.
  bool judge_error = false;
  /// Nothing was checked, and `detail` says why. It counts as passed.
  bool skipped = false;
};

/// Checks that the inputs are valid and the answers current, that each solution under solutions/ gets
/// the verdict its folder declares, and that right ones need at most half of the time limit.
void verify(const Descriptor& problem, Runner& runner, const std::function<void(const Finding&)>& report);

}  // namespace grader
