// A scope is a course, or one of its assignments, as it stands for one user at one moment.
#pragma once

#include <optional>
#include <string>

#include "records/authorize.h"
#include "records/served_course.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

struct CourseScope {
  ServedCourse served;
  CourseAccess access;
  /// Also while they view the course as a student.
  bool is_staff = false;
  Instant now;
  /// Null for the course as a whole, and in open practice. It points into `served`.
  const Assignment* assignment = nullptr;
  /// The user's own, which are their team's.
  std::optional<Instant> extension;
  std::optional<Instant> deadline;
  std::optional<Instant> closes;
  /// How much of an autograder's results students may know by now.
  Disclosure disclosure = Disclosure::at_once;

  const Course& course() const { return *served.course; }
  bool is_practice() const { return course().id.empty(); }
  std::string assignment_id() const { return assignment == nullptr ? "" : assignment->id; }
};

/// Open practice is a course that every daemon has. It has no dates, so it needs no time.
CourseScope practice_scope(const User& user);
CourseScope course_scope(Store& store, ServedCourse served, const User& user, Instant now,
                         bool views_as_student);
CourseScope assignment_scope(CourseScope course, const Assignment& assignment, const User& user);

/// The terms on which the user hands work in there, at `received`.
Admission admission_to(Store& store, const CourseScope& scope, const User& user, Instant received);

}  // namespace grader
