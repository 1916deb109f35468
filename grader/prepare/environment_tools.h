// Gives a problem the environment that it asks for.
#pragma once

#include "judge/judge.h"
#include "problem/descriptor.h"

namespace grader {

/// The tools for preparing that problem: in its environment, which is built first if need be. They are the
/// same tools if it has none, or if they are in it already.
JudgeTools tools_for(const Descriptor& problem, const JudgeTools& tools);

}  // namespace grader
