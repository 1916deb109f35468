#include "server/course_scope.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/member.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/course.h"
#include "course/decision.h"
#include "course/policy/schedule.h"
#include "io/json.h"
#include "io/text.h"
#include "server/authorize.h"
#include "server/course_cache.h"
#include "server/course_marks.h"
#include "server/http.h"
#include "store/marking.h"
#include "store/members.h"
#include "store/problem_key.h"
#include "store/store.h"
#include "store/submissions.h"

namespace grader {

namespace {

CourseScope assignment_scope(const Call& call, CourseScope scope, const CourseAssignment& assignment,
                             const Decisions& own) {
  const Schedule& schedule = assignment.schedule;
  const Member member{.name = call.user.name, .user_id = call.user.id};
  const std::optional<Instant> extension =
      override_from(decision_for(member, assignment, own), assignment).exceptions.extension;
  scope.assignment = &assignment;
  scope.deadline = assignment.policy.deadline && extension ? extension : assignment.policy.deadline;
  scope.closes = closing_time(assignment.policy, schedule, extension);
  CourseAccess& access = scope.access;
  access.has_opened = scope.now >= schedule.opens;
  access.has_closed = scope.closes && scope.now > scope.closes;
  const auto is_over_for = [&](const std::optional<Strings>& names) {
    return access.has_closed && scope.now > last_close(call.service.store, scope.course(), assignment, names);
  };
  access.withholds_results = schedule.withholds_results && !is_over_for(assignment.teammates_of(member.name));
  access.has_released_tests =
      schedule.releases_tests && scope.now > schedule.releases_tests && is_over_for(std::nullopt);
  return scope;
}

}  // namespace

Instant time_of_receipt(const Call& call) {
  const auto now = store_time(call.service.store);
  return std::chrono::floor<std::chrono::seconds>(now -
                                                  (std::chrono::steady_clock::now() - call.request.received));
}

std::optional<CourseScope> find_scope(const Call& call, const std::string& course,
                                      const std::string& assignment) {
  Store& store = call.service.store;
  std::optional<ServedCourse> served = call.service.courses.find(store, composed(course));
  if (!served) return std::nullopt;
  CourseScope scope{.served = std::move(*served), .now = time_of_receipt(call)};
  for (const Member& member : list_members(store, scope.course().id, Strings{call.user.name})) {
    scope.access = {call.views_as_student() ? Role::student : member.role, member.has_left};
    scope.is_staff = member.role != Role::student;
  }
  if (assignment.empty()) return scope;
  const CourseAssignment* found = scope.course().find(composed(assignment));
  if (found == nullptr) return std::nullopt;
  return assignment_scope(call, scope, *found,
                          stored_decisions(store, scope.course().id, {found->id}, Strings{call.user.name}));
}

std::vector<CourseScope> assignment_scopes(const Call& call, const CourseScope& course) {
  Strings ids;
  for (const CourseAssignment& assignment : course.course().assignments) ids.push_back(assignment.id);
  const Decisions own =
      stored_decisions(call.service.store, course.course().id, ids, Strings{call.user.name});
  std::vector<CourseScope> scopes;
  for (const CourseAssignment& assignment : course.course().assignments)
    scopes.push_back(assignment_scope(call, course, assignment, own));
  return scopes;
}

std::optional<CourseScope> scope_of_problem(const Call& call, const std::string& key) {
  const ProblemKey parts = ProblemKey::of(key);
  if (parts.course.empty()) return std::nullopt;
  std::optional<CourseScope> scope = find_scope(call, parts.course, parts.assignment);
  if (!scope) throw HttpError(404, "not found");
  return scope;
}

ScopedSubmission submission_in_path(const Call& call) {
  const auto found = list_submissions(call.service.store, {.id = call.numeric_id()});
  if (found.empty()) throw HttpError(404, "not found");
  ScopedSubmission submission{found[0], scope_of_problem(call, found[0].problem)};
  if (!call.may(Action::read_submission, submission.scope, found[0].user)) throw HttpError(404, "not found");
  return submission;
}

std::size_t problem_in_scope(const CourseScope& scope, const std::string& problem) {
  if (scope.assignment == nullptr) throw InputError("the parameter 'assignment' is needed");
  const std::optional<std::size_t> index = scope.assignment->index_of(composed(problem));
  if (!index) throw HttpError(404, "unknown problem '" + excerpt(problem) + "'");
  return *index;
}

std::string key_in_scope(const CourseScope& scope, const std::string& problem) {
  return scope.key_of(scope.assignment->problems[problem_in_scope(scope, problem)].id);
}

}  // namespace grader
