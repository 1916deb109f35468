// A course is a term's assignments, with all that a daemon needs to take and mark work without the course's
// folder.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course/model/assignment.h"

namespace grader {

struct Course {
  std::string id;
  std::string title;
  /// Each student's, for the term.
  std::int64_t late_days = 0;
  std::vector<Assignment> assignments;

  /// Null if there is none.
  const Assignment* find(const std::string& assignment) const;
  /// Late days go to the assignments in this order.
  std::vector<const Assignment*> by_deadline() const;
};

/// Throws InputError unless it can stand in a URL and a file's name. `what` is for the message.
void require_plain_id(const std::string& id, const std::string& what);

}  // namespace grader
