#pragma once

#include <string>
#include <vector>

#include "core/gradebook.h"
#include "course/assignment.h"
#include "course/hand_ins.h"
#include "course/marking_plan.h"
#include "course/overrides.h"

namespace grader {

struct MarkingRules {
  const Assignment& assignment;
  const Override& override;

  /// Whether some file that is nobody's could be this student's, so that missing work is no zero yet.
  bool has_strays = false;
  std::string student_id;
};

/// Turns the judged answers into scores, and lists the files that were not graded.
Student finish_marking(HandIn hand_in, Marking marking, const MarkingRules& rules,
                       std::vector<Unmatched>& unmatched);

}  // namespace grader
