#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/units.h"
#include "server/call.h"
#include "store/submissions.h"

namespace grader {

/// When the request came, by the database's clock.
Instant time_of_receipt(const Call& call);

/// Nothing if there is no such course or assignment. An empty `assignment` stands for the whole course.
std::optional<CourseScope> find_scope(const Call& call, const std::string& course,
                                      const std::string& assignment);

/// One for each of the course's assignments, in their order.
std::vector<CourseScope> assignment_scopes(const Call& call, const CourseScope& course);

/// For a problem's id in the store: nothing for an open problem. Throws a 404 if its assignment is gone.
std::optional<CourseScope> scope_of_problem(const Call& call, const std::string& key);

/// A submission, with its assignment if it has one.
struct ScopedSubmission {
  SubmissionRecord record;
  std::optional<CourseScope> scope;
};
/// The one that the path names. One that the user may not read looks like none at all.
ScopedSubmission submission_in_path(const Call& call);

/// The index of one of the assignment's problems. Throws a 404.
std::size_t problem_in_scope(const CourseScope& scope, const std::string& problem);
/// Its id in the store. Throws a 404.
std::string key_in_scope(const CourseScope& scope, const std::string& problem);

}  // namespace grader
