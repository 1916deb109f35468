#pragma once

#include <optional>
#include <vector>

#include "core/gradebook.h"
#include "course/assignment.h"
#include "course/hand_ins.h"
#include "course/import/people_index.h"
#include "course/import/sheet.h"

namespace grader {

/// A student's own deadline in Moodle's worksheet, if it is later than the assignment's. Throws InputError.
std::optional<Instant> later_deadline_in(const Sheet& worksheet, const Sheet::Row& row, const Policy& policy);

/// Adds the assignment's extensions, where they are later than the worksheet's, and then its extra time.
void grant_extensions(const Assignment& assignment, const PeopleIndex& people, std::vector<HandIn>& hand_ins,
                      Gradebook& book);

/// Gives students the worksheet's extensions, and each attempt its time: from the times file, or else the
/// worksheet, or else the download. Rows for students who are not in `people` are noted in `book`.
void assign_times(const Assignment& assignment, const std::optional<Sheet>& worksheet,
                  const PeopleIndex& people, std::vector<HandIn>& hand_ins, Gradebook& book);

}  // namespace grader
