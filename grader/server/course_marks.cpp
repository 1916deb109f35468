#include "server/course_marks.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/decision.h"
#include "course/policy/mark.h"
#include "course/policy/schedule.h"
#include "io/json.h"
#include "store/members.h"
#include "store/problem_key.h"
#include "store/store.h"

namespace grader {

namespace {

bool takes_late_days(const CourseAssignment& assignment) {
  return assignment.policy.deadline && assignment.policy.late.penalty > 0 &&
         assignment.schedule.late_days != 0;
}

/// Those that may spend late days before `last` does, and then itself.
std::vector<const CourseAssignment*> assignments_up_to(const Course& course, const CourseAssignment& last) {
  std::vector<const CourseAssignment*> earlier;
  for (const CourseAssignment& each : course.assignments) {
    if (course.late_days > 0 && takes_late_days(each) &&
        std::pair(each.policy.deadline, &each) < std::pair(last.policy.deadline, &last))
      earlier.push_back(&each);
  }
  std::ranges::stable_sort(earlier, {}, [](const CourseAssignment* each) { return each->policy.deadline; });
  earlier.push_back(&last);
  return earlier;
}

void gather_attempts(Store& store, const Course& course, const CourseAssignment& assignment,
                     bool is_whole_class, std::vector<StudentMark>& marks) {
  std::optional<Strings> authors;
  if (!is_whole_class) {
    Strings teammates;
    for (const StudentMark& each : marks)
      teammates = concatenated(teammates, assignment.teammates_of(each.student.name));
    authors = teammates;
  }

  // Whose attempts go to which of the marks.
  std::multimap<std::int64_t, StudentMark*> owners;
  std::multimap<std::string, StudentMark*> teams;
  for (StudentMark& each : marks) {
    each.attempts.clear();
    const std::string team = assignment.team_of(each.student.name);
    if (team.empty()) {
      owners.emplace(each.student.user_id, &each);
    } else {
      teams.emplace(team, &each);
    }
  }
  for (const Member& member :
       teams.empty() ? std::vector<Member>() : list_members(store, course.id, authors)) {
    for (auto [at, end] = teams.equal_range(assignment.team_of(member.name)); at != end; ++at)
      owners.emplace(member.user_id, at->second);
  }
  for (std::size_t problem = 0; problem < assignment.problems.size(); ++problem) {
    const ProblemKey key{course.id, assignment.id, assignment.problems[problem].id};
    for (const StoredAttempt& attempt : attempts_at(store, key.stored(), authors)) {
      for (auto [at, end] = owners.equal_range(attempt.user); at != end; ++at)
        at->second->attempts.push_back({problem, attempt});
    }
  }
  for (StudentMark& each : marks)
    std::ranges::sort(each.attempts, {}, [](const StudentMark::Attempt& attempt) {
      return std::pair(attempt.stored.time, attempt.stored.id);
    });
}

}  // namespace

Json decision_for(const Member& student, const CourseAssignment& assignment, const Decisions& stored) {
  Json decision =
      assignment.decisions.contains(student.name) ? assignment.decisions.at(student.name) : Json::object();
  if (stored.contains(assignment.id) && stored.at(assignment.id).contains(student.user_id))
    decision.merge_patch(with_current_ids(stored.at(assignment.id).at(student.user_id), assignment));
  return decision;
}

std::optional<Instant> last_close(Store& store, const Course& course, const CourseAssignment& assignment,
                                  const std::optional<Strings>& names) {
  const Decisions stored = stored_decisions(store, course.id, {assignment.id}, names);
  std::optional<Instant> latest;
  for (const Member& member : list_members(store, course.id, names)) {
    if (const Json decision = decision_for(member, assignment, stored); !decision.empty())
      latest = std::max(latest, override_from(decision, assignment).exceptions.extension);
  }
  return closing_time(assignment.policy, assignment.schedule, latest);
}

void StudentMark::decide(Json new_decision, const CourseAssignment& assignment) {
  decision = std::move(new_decision);
  override = override_from(decision, assignment);
  std::vector<JudgedAttempt> judged;
  judged.reserve(attempts.size());
  for (const auto& [problem, stored] : attempts) {
    judged.push_back(
        {.problem = problem,
         .share = stored.verdict ? share_of(stored.score, stored.max_score, *stored.verdict) : std::nullopt,
         .time = stored.time});
  }
  const LateDays available = late_days_left.capped_at(assignment.schedule.late_days);
  MarkWithLateDays result = mark_with_late_days(assignment.policy, judged, override.exceptions, available);
  mark = std::move(result.mark);
  late_days_spent = result.spent;
}

bool StudentMark::has_waiting_attempt() const {
  return std::ranges::any_of(attempts, [](const Attempt& attempt) { return !attempt.stored.verdict; });
}

std::vector<StudentMark> marks_in(Store& store, const Course& course, const CourseAssignment& assignment,
                                  const std::optional<Strings>& names, bool with_staff) {
  std::vector<StudentMark> marks;
  for (Member& member : list_members(store, course.id, names)) {
    if (member.role == Role::student || with_staff)
      marks.push_back({.student = std::move(member), .late_days_left = {course.late_days, course.late_days}});
  }
  for (const CourseAssignment* each : assignments_up_to(course, assignment)) {
    const Decisions stored = stored_decisions(store, course.id, {each->id}, names);
    gather_attempts(store, course, *each, !names, marks);
    for (StudentMark& student : marks) {
      student.late_days_left = student.late_days_left.less(student.late_days_spent);
      student.decide(decision_for(student.student, *each, stored), *each);
    }
  }
  return marks;
}

}  // namespace grader
