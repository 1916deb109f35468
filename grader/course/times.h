#pragma once

#include <optional>
#include <vector>

#include "core/gradebook.h"
#include "course/assignment.h"
#include "course/hand_ins.h"
#include "course/import/people_index.h"
#include "course/import/sheet.h"

namespace grader {

/// Gives students the worksheet's extensions, and each attempt its time: from the times file, or else the
/// worksheet, or else the download. Rows for students who are not in `people` are noted in `book`.
void assign_times(const Assignment& assignment, const std::optional<Sheet>& worksheet,
                  const PeopleIndex& people, std::vector<HandIn>& hand_ins, Gradebook& book);

}  // namespace grader
