#pragma once

#include <cstdint>
#include <vector>

#include "course/policy/mark.h"
#include "course/policy/policy.h"

namespace grader {

struct MarkWithLateDays {
  Mark mark;
  std::int64_t days_spent = 0;
};

/// Spends the fewest of the `available` days that give the highest score. Each moves the deadline by one day.
MarkWithLateDays mark_with_late_days(const Policy& policy, const std::vector<JudgedAttempt>& attempts,
                                     const Exceptions& exceptions, std::int64_t available);

}  // namespace grader
