#pragma once

#include "course/assignment.h"
#include "course/directory.h"
#include "course/hand_ins.h"

namespace grader {

/// Gives each attempt its time: from the times file, or else the worksheet, or else the download.
/// Rows for students who are not in `directory` are noted in `book`.
void assign_times(const Assignment& assignment, const std::optional<Sheet>& worksheet,
                  const Directory& directory, std::vector<HandIn>& hand_ins, Gradebook& book);

struct Lateness {
  std::optional<bool> late;
  /// Absent if it depends on a time that nothing records.
  std::optional<double> penalty;
};

/// `extension` is the student's own deadline, if they have one.
Lateness judge_lateness(const Assignment& assignment, std::optional<Instant> extension,
                        const Attempt& attempt);

}  // namespace grader
