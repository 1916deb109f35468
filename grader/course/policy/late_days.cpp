#include "course/policy/late_days.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

#include "core/units.h"
#include "course/policy/policy.h"
#include "io/time_zone.h"

namespace grader {

namespace {

double known_points(const Mark& marked) {
  double sum = 0;
  for (const ProblemMark& problem : marked.problems) sum += problem.score.value_or(0);
  return sum;
}

}  // namespace

MarkWithLateDays mark_with_late_days(const Policy& policy, const std::vector<JudgedAttempt>& attempts,
                                     const Exceptions& exceptions, std::int64_t available) {
  MarkWithLateDays best{mark(policy, attempts, exceptions)};
  if (!policy.deadline || exceptions.total || exceptions.excused) return best;
  const Instant due = exceptions.extension.value_or(*policy.deadline);
  Exceptions later = exceptions;
  later.extension = due;
  for (std::int64_t days = 1; days <= available; ++days) {
    if (std::ranges::none_of(attempts,
                             [&](const JudgedAttempt& attempt) { return attempt.time > later.extension; }))
      break;
    later.extension = later_by(due, {std::chrono::days(1), true}, days, policy.time_zone);
    Mark other = mark(policy, attempts, later);
    if (known_points(other) > known_points(best.mark) + 1e-9) best = {std::move(other), days};
  }
  return best;
}

}  // namespace grader
