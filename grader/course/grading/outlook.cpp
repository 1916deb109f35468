#include "course/grading/outlook.h"

#include <algorithm>

namespace grader {

Outlook outlook_of(const Term& term, std::size_t position, std::size_t problem, Instant now) {
  const auto& [assignment, before] = term.at(position);
  const JudgedAttempt next{.problem = problem, .share = 1, .time = now};
  // Staff's scores are left out, since they would hide what the rules say.
  const Decision timing{.extension = before.decision.extension, .waive_late = before.decision.waive_late};
  Outlook outlook{
      standing_in(*assignment, {next}, timing, before.late_days_left).mark.problems[problem].penalty};

  std::vector<JudgedAttempt> attempts = before.attempts;
  attempts.push_back(next);
  const Standing after = standing_in(*assignment, attempts, before.decision, before.late_days_left);
  outlook.late_days = std::max<std::int64_t>(after.late_days_spent.most - before.late_days_spent.most, 0);
  LateDays left = after.late_days_after();
  for (std::size_t i = position + 1; outlook.late_days > 0 && i < term.size(); ++i) {
    const auto& [other, was] = term[i];
    const Standing would_be = standing_in(*other, was.attempts, was.decision, left);
    left = would_be.late_days_after();
    if (const double lost = known_points(was.mark) - known_points(would_be.mark); lost > 0)
      outlook.losses.push_back({other, lost});
  }
  return outlook;
}

}  // namespace grader
