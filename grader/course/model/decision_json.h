// A decision as it is written down. The API takes this form, the store keeps it, and a teacher's files are
// turned into it:
//
//   {extension, extra_time, score, excused, waive_late, comment, attempts: [ID],
//    rubric: {NAME: points}, problems: {ID: {score, comment}}, saved_comments: {ID: {text, part, points}}}
//
// A saved comment's points are added to the mark of its part, which without a mark starts from its full
// points.
#pragma once

#include "core/units.h"
#include "course/model/assignment.h"
#include "course/model/decision.h"
#include "io/json.h"

namespace grader {

/// The only reader of decisions. It throws nothing: what it cannot use is among the result's faults.
Decision read_decision(const Json& written, const Assignment& assignment);

/// Gives the student that deadline, unless the decision has a later one in UTC already.
void extend_to(Json& written, Instant deadline);

/// Writes `deadline` as the student's own, in place of any extension and extra time.
void set_deadline(Json& written, Instant deadline);

/// Moves what is under a problem's alias, such as the id that it had before a rename, to its id. What is
/// already there wins.
Json with_current_ids(Json written, const Assignment& assignment);

}  // namespace grader
