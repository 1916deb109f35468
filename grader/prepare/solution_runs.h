#pragma once

// What a problem leaves to be found from its own solutions.

#include <optional>
#include <vector>

#include "build/builder.h"
#include "core/problem.h"
#include "core/submission.h"
#include "judge/judge.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"
#include "problem/solution.h"

namespace grader {

/// The problem's solutions. An optional one whose toolchain is not installed has an obstacle instead of a
/// program.
std::vector<Solution> usable_solutions(const Descriptor& problem, Builder& builder);

/// A right solution in the fastest language.
std::optional<Submission> reference_among(const std::vector<Solution>& solutions, const Registry& registry);

/// Gives the snapshot a reference solver where any right solution can be that, and a time limit where it is
/// derived. Throws InputError if no solution can be run to find the limit.
void complete_from_solutions(const Descriptor& problem, const JudgeTools& tools, Problem& snapshot);

}  // namespace grader
