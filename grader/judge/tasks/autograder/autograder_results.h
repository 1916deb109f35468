// An autograder reports in the format of Gradescope's results.json. This makes a grade of that.
#pragma once

#include <string>

#include "core/grade.h"
#include "core/problem.h"
#include "io/json.h"

namespace grader {

/// `log` is all that the autograder printed. Results that cannot be read, or that hold no score, give a held
/// grade.
Grade grade_from_results(const Problem& problem, const std::string& results, const std::string& log);

/// A grade without a score, for staff to settle. Judging again would give the same.
Grade held_grade(const Problem& problem, const std::string& reason, const std::string& log);

/// The other way, for an autograder that reads a student's earlier results.
Json results_from_grade(const Grade& grade);

}  // namespace grader
