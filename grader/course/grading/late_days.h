// A late day moves a student's deadline by one day. Each student has a number of them for the term.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "course/grading/mark.h"
#include "course/model/assignment.h"
#include "course/model/policy.h"

namespace grader {

struct MarkWithLateDays {
  Mark mark;
  LateDays spent;
};

/// Spends the fewest of the `available` days that give the highest score. Each moves the deadline by one day.
/// Where a score depends on how many are available, it and its penalty are absent.
MarkWithLateDays mark_with_late_days(const Policy& policy, const std::vector<JudgedAttempt>& attempts,
                                     const Decision& decision, LateDays available);

}  // namespace grader
