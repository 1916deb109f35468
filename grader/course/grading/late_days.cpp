#include "course/grading/late_days.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

#include "core/units.h"
#include "course/model/policy.h"
#include "io/time_zone.h"

namespace grader {

namespace {

bool has_unknown_score(const Mark& marked) {
  return std::ranges::any_of(marked.problems, [](const ProblemMark& problem) { return !problem.score; });
}

MarkWithLateDays spend_up_to(const Policy& policy, const std::vector<JudgedAttempt>& attempts,
                             const Decision& decision, std::int64_t available) {
  MarkWithLateDays best{mark(policy, attempts, decision)};
  if (!policy.deadline || decision.total || decision.excused || decision.waive_late) return best;
  const bool is_in_doubt = has_unknown_score(best.mark);
  const Instant due = decision.extension.value_or(*policy.deadline);
  Decision later = decision;
  later.extension = due;
  const auto is_late = [&](const JudgedAttempt& attempt) { return attempt.time > later.extension; };
  std::int64_t days = 0;
  while (days < available && std::ranges::any_of(attempts, is_late)) {
    later.extension = later_by(due, {std::chrono::days(1), true}, ++days, policy.time_zone);
    Mark other = mark(policy, attempts, later);
    if (known_points(other) > known_points(best.mark) + 1e-9) best = {std::move(other), {days, days}};
  }
  if (is_in_doubt) best.spent = {0, days};
  // Without the time of late work, nothing says whether the days cover it.
  for (std::size_t i = 0; available > 0 && i < best.mark.problems.size(); ++i) {
    ProblemMark& problem = best.mark.problems[i];
    if (problem.penalty > 0 && problem.earned > 0 && !attempts[problem.attempt.value_or(0)].time &&
        !decision.scores.contains(i))
      problem.score = problem.penalty = best.mark.total = std::nullopt;
  }
  return best;
}

}  // namespace

MarkWithLateDays mark_with_late_days(const Policy& policy, const std::vector<JudgedAttempt>& attempts,
                                     const Decision& decision, LateDays available) {
  MarkWithLateDays result = spend_up_to(policy, attempts, decision, available.most);
  if (available.least == available.most) return result;
  const MarkWithLateDays with_fewer = spend_up_to(policy, attempts, decision, available.least);
  result.spent.least = with_fewer.spent.least;
  for (std::size_t i = 0; i < result.mark.problems.size(); ++i) {
    ProblemMark& problem = result.mark.problems[i];
    if (problem.score != with_fewer.mark.problems[i].score)
      problem.score = problem.penalty = result.mark.total = std::nullopt;
  }
  return result;
}

}  // namespace grader
