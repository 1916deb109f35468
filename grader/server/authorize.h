#pragma once

#include <string>

#include "store/users.h"

namespace grader {

/// What a request wants to do.
enum class Action {
  check_health,
  /// Sign in and out, and read the problems.
  take_part,
  submit,
  /// A submission with its source, and its result as students see it.
  read_submission,
  /// Also the tests that cannot change the score, which can cost many times more.
  run_all_tests,
  read_hidden_tests,
  /// Everybody's submissions and scores.
  read_class,
  rejudge,
  /// The queue and the metrics.
  monitor,
};

/// What an action is done to.
struct Resource {
  /// The name of the user whose it is; empty if it is nobody's in particular.
  std::string owner;
};

/// The one place that says who may do what. `who` is null for someone who is not signed in.
bool authorize(const User* who, Action action, const Resource& resource = {});

}  // namespace grader
