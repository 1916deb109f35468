#pragma once

#include "core/grade.h"
#include "core/problem.h"

namespace grader {

/// A grade in which every test is skipped and nothing is scored.
Grade blank_grade(const Problem& problem, const std::string& language);

/// Whether, once test `failed` has failed, the later test `other` can change neither score nor verdict.
bool makes_pointless(const Problem& problem, std::size_t failed, std::size_t other);

/// Fills in the verdict, the scores and the maxima from `grade.tests`. The verdict is that of the first
/// failing test, except that a judge error anywhere leaves the whole grade unscored.
void score_grade(const Problem& problem, Grade& grade);

}  // namespace grader
