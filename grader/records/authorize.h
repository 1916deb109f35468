// The one table of who may do what.
#pragma once

#include <optional>

#include "core/member.h"
#include "store/users.h"

namespace grader {

/// What a request wants to do.
enum class Action {
  /// Check the daemon's health, or try to sign in.
  come_in,
  /// Read an assignment and its problems.
  take_part,
  submit,
  /// A submission with its source, and its result on the samples.
  read_submission,
  /// Also its score and its explanation, as students see them.
  read_results,
  /// Also what staff have written about it.
  read_marks,
  /// Also the tests that cannot change the score, which can cost many times more.
  run_all_tests,
  read_hidden_tests,
  /// Everybody's submissions and scores.
  read_class,
  /// Give rubric marks and comments.
  mark,
  /// Set extensions and overrides, rejudge, invite people, and link or replace the course.
  manage,
  /// Archive, restore or delete the course. Unlike `manage`, it is allowed once the course is archived.
  end_course,
  create_course,
  /// The queue, the metrics, and who may create courses.
  monitor,
};

/// Where a user stands with a course, and with one of its assignments if that is what they act on.
struct CourseAccess {
  /// Absent for a stranger.
  std::optional<Role> role;
  bool has_left = false;
  bool has_opened = true;
  /// For them.
  bool has_closed = false;
  /// Whether it is an exam that anyone is still in.
  bool withholds_results = false;
  bool has_released_tests = false;
  bool has_released_marks = true;
  bool is_archived = false;
};

/// Everyone is a student of open practice, and the daemon's staff are its teachers. They have no rights in
/// any other course.
inline CourseAccess practice_access(const User& user) {
  return {user.staff ? Role::teacher : Role::student};
}

/// `who` is null for someone who is not signed in. `is_own` says whether the thing acted on is theirs or
/// their team's.
bool authorize(const User* who, Action action, const CourseAccess& access = {}, bool is_own = false);

}  // namespace grader
