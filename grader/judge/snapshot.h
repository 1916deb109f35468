#pragma once

#include "judge/runner.h"
#include "problem/descriptor.h"

namespace grader {

/// Keeps the problem's files out of the reach of every later run.
void hide_problem(const Descriptor& descriptor, Runner& runner);

/// Freezes a problem for judging, and makes those generated inputs that this machine lacks. Throws
/// InputError, naming `regen`, if the answers do not belong to the present reference and inputs.
Problem take_snapshot(const Descriptor& descriptor, Runner& runner);

/// Runs a problem's generator. Throws if it fails.
Blob generate_input(const Program& generator, const std::string& test, const Strings& arguments,
                    Runner& runner);

}  // namespace grader
