#include "course/grading/standing.h"

#include <algorithm>

#include "course/grading/late_days.h"

namespace grader {

std::optional<std::int64_t> Standing::counted_id(std::size_t problem) const {
  const std::optional<std::size_t> attempt = mark.problems[problem].attempt;
  return attempt ? std::optional(attempts[*attempt].id) : std::nullopt;
}

std::vector<std::int64_t> Standing::counted_ids() const {
  std::vector<std::int64_t> ids;
  for (const ProblemMark& problem : mark.problems) {
    if (problem.attempt) ids.push_back(attempts[*problem.attempt].id);
  }
  return ids;
}

bool Standing::awaits_marks() const {
  return !decision.total && !decision.excused &&
         std::ranges::count(mark.rubric, false, &std::optional<double>::has_value) > 0;
}

Standing standing_in(const Assignment& assignment, std::vector<JudgedAttempt> attempts, Decision decision,
                     LateDays late_days_left) {
  Standing standing{std::move(attempts), std::move(decision), late_days_left};
  const LateDays available =
      assignment.takes_late_days() ? late_days_left.capped_at(assignment.schedule.late_days) : LateDays();
  const auto mark_under = [&](const Decision& decided) {
    MarkWithLateDays result = mark_with_late_days(assignment.policy, standing.attempts, decided, available);
    standing.mark = std::move(result.mark);
    standing.late_days_spent = result.spent;
  };
  mark_under(standing.decision);
  const std::vector<std::int64_t>& read = standing.decision.attempts;
  standing.has_unread_attempt =
      !read.empty() && (standing.decision.has_marks() || standing.decision.has_comments()) &&
      std::ranges::any_of(standing.counted_ids(),
                          [&](std::int64_t id) { return std::ranges::count(read, id) == 0; });
  if (standing.has_unread_attempt) {
    Decision without_marks = standing.decision;
    without_marks.rubric.clear();
    mark_under(without_marks);
  }
  return standing;
}

}  // namespace grader
