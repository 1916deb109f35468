// An outlook tells a student what handing in now would cost them, before they do it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/units.h"
#include "course/grading/standing.h"
#include "course/model/assignment.h"

namespace grader {

/// One student's standing in each assignment of a course, in the order in which late days go to them.
using Term = std::vector<std::pair<const Assignment*, Standing>>;

/// It supposes that the attempt earns full marks.
struct Outlook {
  struct Loss {
    const Assignment* assignment = nullptr;
    double points = 0;
  };

  /// The share of the attempt's score that lateness would cost.
  std::optional<double> penalty;
  /// How many more late days the assignment would take.
  std::int64_t late_days = 0;
  /// Other assignments have spent those days already, and would lose them.
  std::vector<Loss> losses;
};

/// `position` is the assignment's in the term.
Outlook outlook_of(const Term& term, std::size_t position, std::size_t problem, Instant now);

}  // namespace grader
