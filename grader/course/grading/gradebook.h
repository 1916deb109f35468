// A gradebook is a class's standings as reports show them: scores, statuses and notes. This is the only place
// that makes one.
#pragma once

#include <functional>
#include <optional>

#include "core/gradebook.h"
#include "course/grading/standing.h"
#include "course/model/assignment.h"

namespace grader {

/// What the source of a student's attempts knows besides their scores and times.
struct AttemptSource {
  /// Adds the result, the files and any notes of the problem's attempt that counts, if it has one.
  std::function<void(std::size_t problem, std::optional<std::size_t> attempt, Part&)> describe;
  bool has_handed_in = false;
  /// Whether the teacher settles things in a file of overrides, as notes then advise.
  bool has_overrides_file = false;
};

/// It has no students yet.
Gradebook gradebook_of(const Assignment& assignment);

/// Fills in the grade of a student whose name and ids are set.
Student graded(Student student, const Assignment& assignment, const Standing& standing,
               const AttemptSource& source);

}  // namespace grader
