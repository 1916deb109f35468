// What a course system is told of a student's grade, as a score of LTI's Assignment and Grade Services.
#pragma once

#include "course/model/assignment.h"
#include "io/json.h"
#include "records/student_records.h"

namespace grader {

/// Null while there is nothing to tell. It has neither its user nor its time.
Json score_to_return(const StudentRecord& record, const Assignment& assignment, bool was_sent);

}  // namespace grader
