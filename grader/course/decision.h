// What staff have decided about one student in one assignment, as the API takes it and the store keeps it:
//
//   {extension, extra_time, score, excused, waive_late, comment, rubric: {NAME: points}, problems: {ID:
//   {score, comment}}}
#pragma once

#include "course/course.h"
#include "course/overrides.h"
#include "io/json.h"

namespace grader {

/// Throws InputError, naming the key, for anything that the assignment has no place for.
void require_valid_decision(const Json& decision, const CourseAssignment& assignment);

/// Passes over what no longer fits the assignment, such as the mark of a part that was removed.
Override override_from(const Json& decision, const CourseAssignment& assignment);

/// Moves what is under a problem's alias, such as the id that it had before a rename, to its id. What is
/// already there wins.
Json with_current_ids(Json decision, const CourseAssignment& assignment);

/// Adds a change to what staff have `stored`. Its nulls are kept, so that they also remove what the course's
/// files decide.
void add_change(Json& stored, const Json& change, const Json& from_files);

/// Without its files and languages.
Json decision_from(const Override& override, const CourseAssignment& assignment);

/// Whether a change touches only the rubric and comments.
bool is_only_marking(const Json& change);

}  // namespace grader
