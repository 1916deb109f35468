// A standing is where one student stands in one assignment. It follows from their attempts and from what
// staff have decided, whether those come from a download or from the store.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "course/grading/mark.h"
#include "course/model/assignment.h"
#include "course/model/decision.h"

namespace grader {

struct Standing {
  /// Oldest first. The indexes in `mark` refer to these.
  std::vector<JudgedAttempt> attempts;
  Decision decision;
  /// What the student had left before this assignment.
  LateDays late_days_left;

  // `standing_in` works out the rest.
  LateDays late_days_spent;
  Mark mark;
  /// Whether an attempt counts that staff had not seen when they marked. The rubric is then blank again.
  bool has_unread_attempt = false;

  /// The id of the attempt that counts for that problem.
  std::optional<std::int64_t> counted_id(std::size_t problem) const;
  std::vector<std::int64_t> counted_ids() const;
  /// Whether the grade stays blank until a person has marked a part of the rubric.
  bool awaits_marks() const;
  LateDays late_days_after() const { return late_days_left.less(late_days_spent); }
};

Standing standing_in(const Assignment& assignment, std::vector<JudgedAttempt> attempts, Decision decision,
                     LateDays late_days_left);

}  // namespace grader
