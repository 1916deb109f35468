#pragma once

#include <string>

#include "core/strings.h"

namespace grader {

/// An assignment's problem has an id of its own in the store, so that two courses can each have one of a
/// name. No other problem's id, and nothing in a request, has the control character that joins its parts.
struct ProblemKey {
  static constexpr char kJoint = '\x1f';

  /// Both are empty for an open problem.
  std::string course;
  std::string assignment;
  std::string problem;

  static ProblemKey of(const std::string& stored) {
    const Strings parts = split(stored, kJoint);
    return parts.size() == 3 ? ProblemKey{parts[0], parts[1], parts[2]} : ProblemKey{.problem = stored};
  }
  std::string stored() const { return joined(std::string(1, kJoint)); }
  /// For a log.
  std::string text() const { return joined("/"); }

 private:
  std::string joined(const std::string& joint) const {
    return course.empty() ? problem : join({course, assignment, problem}, joint);
  }
};

/// An SQL condition on a column `problem`.
inline constexpr const char* kIsOpenProblem = "problem NOT LIKE '%\x1f%'";

}  // namespace grader
