#pragma once

// What an ICPC package leaves to be found from its own solutions.

#include "judge/runner.h"
#include "problem/jury.h"

namespace grader {

/// The package's solutions. Those whose toolchain is not installed have an obstacle instead of a program.
std::vector<JurySolution> usable_jury(const Descriptor& package, Runner& runner);

/// An accepted solution in the fastest language.
std::optional<Submission> reference_among(const std::vector<JurySolution>& jury, const Descriptor& package,
                                          const Registry& registry);

/// Gives a package's snapshot what a search needs, and a time limit if it states none. Throws InputError if
/// no solution can be run to find that.
void complete_from_jury(const Descriptor& package, Runner& runner, Problem& snapshot);

}  // namespace grader
