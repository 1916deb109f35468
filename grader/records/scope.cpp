#include "records/scope.h"

#include <chrono>

#include "store/members.h"

namespace grader {

CourseScope practice_scope(const User& user) {
  static const auto practice = std::make_shared<const Course>();
  return {{.course = practice}, practice_access(user), user.staff};
}

CourseScope course_scope(Store& store, ServedCourse served, const User& user, Instant now,
                         bool views_as_student) {
  CourseScope scope{.served = std::move(served), .now = now};
  for (const Member& member : list_members(store, scope.course().id, Strings{user.name})) {
    scope.access = {views_as_student ? Role::student : member.role, member.has_left};
    scope.is_staff = member.role != Role::student;
  }
  scope.access.is_archived = scope.served.stored.stage != CourseStage::running;
  return scope;
}

CourseScope assignment_scope(CourseScope course, const Assignment& assignment, const User& user) {
  CourseScope scope = std::move(course);
  const Schedule& schedule = assignment.schedule;
  scope.assignment = &assignment;
  scope.extension = scope.served.extension_of(assignment, user.name);
  scope.deadline =
      assignment.policy.deadline && scope.extension ? scope.extension : assignment.policy.deadline;
  scope.closes = closing_time(assignment.policy, schedule, scope.extension);
  const bool is_over = scope.served.is_over(assignment, scope.now);
  scope.access.has_opened = scope.now >= schedule.opens;
  scope.access.has_closed = scope.access.is_archived || (scope.closes && scope.now > scope.closes);
  scope.access.has_released_marks = assignment.marking.is_released;
  scope.access.withholds_results = scope.served.withholds_results(assignment, scope.now);
  scope.access.has_released_tests = schedule.releases_tests && scope.now > schedule.releases_tests && is_over;
  if (scope.served.is_past_due(assignment, scope.now))
    scope.disclosure = schedule.releases_tests && scope.now > schedule.releases_tests
                           ? Disclosure::after_published
                           : Disclosure::after_due_date;
  return scope;
}

Admission admission_to(Store& store, const CourseScope& scope, const User& user, Instant received) {
  if (scope.assignment == nullptr || scope.is_staff) return {received};
  // A client whose reply was lost sends the same work again, which must cost no attempt and no late penalty.
  Admission admission{.received = received,
                      .max_attempts = scope.assignment->schedule.attempts,
                      .repeats_within = std::chrono::minutes(1)};
  const TeamList& teams = scope.assignment->teams;
  Team team{teams.team_of(user.name), teams.teammates_of(user.name)};
  if (team.name.empty()) return admission;
  for (const Member& member : list_members(store, scope.course().id, team.members)) {
    if (member.has_left) std::erase(team.members, member.name);
  }
  admission.team = std::move(team);
  return admission;
}

}  // namespace grader
