#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "course/policy/mark.h"
#include "course/policy/policy.h"

namespace grader {

/// A number of days. The bounds differ while it rests on an attempt that has no result.
struct LateDays {
  std::int64_t least = 0;
  std::int64_t most = 0;

  LateDays less(LateDays spent) const {
    return {std::max<std::int64_t>(least - spent.most, 0), most - spent.least};
  }
  LateDays capped_at(std::optional<std::int64_t> cap) const {
    return {std::min(least, cap.value_or(least)), std::min(most, cap.value_or(most))};
  }
};

struct MarkWithLateDays {
  Mark mark;
  LateDays spent;
};

/// Spends the fewest of the `available` days that give the highest score. Each moves the deadline by one day.
/// Where a score depends on how many are available, it and its penalty are absent.
MarkWithLateDays mark_with_late_days(const Policy& policy, const std::vector<JudgedAttempt>& attempts,
                                     const Exceptions& exceptions, LateDays available);

}  // namespace grader
