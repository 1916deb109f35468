#pragma once

// What an ICPC package leaves to be found from its own solutions.

#include "judge/runner.h"
#include "problem/jury.h"

namespace grader {

/// The package's solutions. Those whose toolchain is not installed have an obstacle instead of a program.
std::vector<JurySolution> usable_jury(const Descriptor& package, Runner& runner);

/// With an accepted solution in the fastest language as the reference.
SearchKit package_search_kit(const Descriptor& package, Runner& runner);

/// Runs the solutions that must not time out. Their times stay in the result cache, so the limit is the
/// same each time on one machine. Throws InputError if none of them can be run.
Milliseconds derive_time_limit(const Descriptor& package, Problem snapshot, Runner& runner);

}  // namespace grader
