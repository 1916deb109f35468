// Finds the course, the problem and the submission that a request names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/call.h"
#include "store/problems.h"
#include "store/submissions.h"

namespace grader {

/// When the request came, by the database's clock.
Instant time_of_receipt(const Call& call);

/// Nothing if there is no such course or assignment. An empty `course` is open practice, and an empty
/// `assignment` the whole course.
std::optional<CourseScope> find_scope(const Call& call, const std::string& course,
                                      const std::string& assignment);
/// The same, or a 404.
CourseScope scope_at(const Call& call, const std::string& course, const std::string& assignment);
/// Whether the course exists, and the caller may take that action there.
bool may_in_course(const Call& call, Action action, const std::string& course);

/// One for each of the course's assignments, in their order.
std::vector<CourseScope> assignment_scopes(const Call& call, const CourseScope& course);

struct ScopedSubmission {
  SubmissionRecord record;
  CourseScope scope;
};
/// The one that the path names. One that the user may not read looks like none at all.
ScopedSubmission submission_in_path(const Call& call);

/// The problem of that name in the call's scope. Throws a 404.
StoredProblem problem_in_scope(const Call& call, const std::string& name);

}  // namespace grader
