#include "records/returned_grade.h"

namespace grader {

Json score_to_return(const StudentRecord& record, const Assignment& assignment, bool was_sent) {
  const Standing& standing = record.standing;
  // A score without a value clears the one that the platform has.
  if (standing.decision.excused || (record.attempts.empty() && !standing.decision.has_marks()))
    return was_sent ? Json{{"activityProgress", "Initialized"}, {"gradingProgress", "NotReady"}} : Json();
  // While a new attempt is judged, the last score stands.
  if (!standing.mark.total)
    return was_sent && !record.has_waiting_attempt()
               ? Json{{"activityProgress", "Submitted"}, {"gradingProgress", "PendingManual"}}
               : Json();
  return {{"scoreGiven", json_number(standing.mark.total)},
          {"scoreMaximum", json_number(assignment.policy.max_score())},
          {"activityProgress", "Completed"},
          {"gradingProgress", "FullyGraded"}};
}

}  // namespace grader
