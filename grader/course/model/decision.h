// A decision is what staff have settled about one student in one assignment: more time, marks, comments, or a
// score of their own.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/units.h"

namespace grader {

/// Problems and the rubric's parts go by their index in the assignment.
struct Decision {
  /// A part of the written decision that is wrong, or that no longer fits the assignment.
  struct Fault {
    /// The keys that lead to it.
    Strings path;
    std::string message;

    std::string text() const { return path.empty() ? message : join(path, ": ") + ": " + message; }
  };

  /// The student's own deadline.
  std::optional<Instant> extension;
  bool waive_late = false;
  bool excused = false;
  /// Final scores, from which no penalty is taken: of the whole, and of problems.
  std::optional<double> total;
  std::map<std::size_t, double> scores;
  std::map<std::size_t, double> rubric;
  std::string comment;
  std::map<std::size_t, std::string> comments;
  /// The ids of the attempts that the marks and comments are about. Empty if they are about no attempt in
  /// particular.
  std::vector<std::int64_t> attempts;
  std::vector<Fault> faults;

  /// What is left for a student to know before marks are released.
  Decision without_marks() const {
    return {.extension = extension, .waive_late = waive_late, .excused = excused};
  }
  bool has_marks() const { return total || !scores.empty() || !rubric.empty(); }
  bool has_comments() const { return !comment.empty() || !comments.empty(); }
  std::string comment_on(std::size_t problem) const {
    return comments.contains(problem) ? comments.at(problem) : "";
  }
};

}  // namespace grader
