#pragma once

#include <optional>
#include <string>

#include "core/member.h"
#include "store/users.h"

namespace grader {

/// What a request wants to do.
enum class Action {
  /// Check the daemon's health, or try to sign in.
  come_in,
  /// Read the problems: the open ones, or an assignment's.
  take_part,
  submit,
  /// A submission with its source, and its result on the samples.
  read_submission,
  /// Also its score and its explanation, as students see them.
  read_results,
  /// Also the tests that cannot change the score, which can cost many times more.
  run_all_tests,
  read_hidden_tests,
  /// Everybody's submissions and scores.
  read_class,
  /// Give rubric marks and comments.
  mark,
  /// Set extensions and overrides, rejudge, invite people, and link or replace the course.
  manage,
  create_course,
  /// The queue and the metrics.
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
  /// Whether it is an exam that they or their team are still in.
  bool withholds_results = false;
  bool has_released_tests = false;
};

/// What an action is done to.
struct Resource {
  /// The name of the user whose it is; empty if it is nobody's in particular.
  std::string owner;
  /// Absent outside courses.
  std::optional<CourseAccess> course;
  /// Whether the owner is in the user's team.
  bool is_teammates = false;
};

/// The one place that says who may do what. `who` is null for someone who is not signed in.
bool authorize(const User* who, Action action, const Resource& resource = {});

}  // namespace grader
