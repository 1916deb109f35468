#pragma once

#include "course/marking_plan.h"

namespace grader {

struct MarkingRules {
  const Assignment& assignment;
  const Override& override;
  std::optional<Instant> extension;
  /// Whether some file that is nobody's could be this student's, so that missing work is no zero yet.
  bool has_strays = false;
};

/// Turns the judged candidates into scores, and lists the files that were not graded.
Student finish_marking(HandIn hand_in, Marking marking, const MarkingRules& rules,
                       std::vector<Unmatched>& unmatched);

}  // namespace grader
