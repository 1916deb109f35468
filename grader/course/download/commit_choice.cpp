#include "course/download/commit_choice.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/strings.h"
#include "course/model/policy.h"
#include "course/model/schedule.h"
#include "io/time_zone.h"

namespace grader {
namespace {

/// Nothing without a deadline.
std::optional<Instant> last_moment_on_time(const Assignment& assignment, std::optional<Instant> extension) {
  const Policy& policy = assignment.policy;
  const std::optional<Instant> due = extension ? extension : due_time(policy, assignment.schedule);
  return due ? std::optional(later_by(*due, policy.late.grace, 1, policy.time_zone)) : std::nullopt;
}

}  // namespace

std::set<Instant> commit_cut_offs(const Assignment& assignment) {
  std::set<std::optional<Instant>> granted{due_time(assignment.policy, assignment.schedule)};
  for (const auto& [student, time] : assignment.extensions) granted.insert(time);
  // The two lists may name one student by different ids.
  std::set<std::optional<Instant>> extensions = granted;
  for (const auto& [student, extra] : assignment.extra_time) {
    for (const std::optional<Instant>& due : granted)
      extensions.insert(with_extra_time(due.value(), extra, assignment.policy, assignment.schedule));
  }
  std::set<Instant> times{Instant::max()};
  for (const std::optional<Instant>& extension : extensions) {
    times.insert(last_moment_on_time(assignment, extension).value_or(Instant::max()));
    times.insert(closing_time(assignment.policy, assignment.schedule, extension).value_or(Instant::max()));
  }
  return times;
}

void keep_commits_that_count(const Assignment& assignment, const Decision& decision, HandIn& hand_in) {
  std::vector<Attempt>& attempts = hand_in.attempts;
  if (attempts.empty()) return;
  const Instant due = last_moment_on_time(assignment, decision.extension).value_or(Instant::max());
  const auto on_time = std::find_if(attempts.rbegin(), attempts.rend(),
                                    [&](const Attempt& each) { return each.time.value_or(due) <= due; });
  std::vector<Attempt> kept;
  if (on_time != attempts.rend()) kept.push_back(*on_time);
  const bool has_later = on_time != attempts.rbegin();
  const bool takes_late_work = decision.waive_late || assignment.policy.late.penalty > 0;
  if (has_later && takes_late_work) kept.push_back(attempts.back());
  if (has_later && !takes_late_work)
    hand_in.student.notes.push_back(
        {.text = "commits after the deadline were not graded",
         .advice = "an extension, 'waive_late' or a late penalty lets them count"});
  if (kept.empty()) hand_in.sign_of_work = "there are commits after the deadline";
  for (const Attempt& each : kept)
    hand_in.student.notes.push_back({.text = "commit " + split(each.label, '_').back()});
  attempts = std::move(kept);
}

}  // namespace grader
