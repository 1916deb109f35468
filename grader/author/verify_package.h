#pragma once

#include "author/verify.h"

namespace grader {

/// Checks an ICPC package's inputs, the self-tests of its validators, and each of the jury's solutions
/// against its folder and submissions.yaml.
void verify_package(const Descriptor& problem, Runner& runner,
                    const std::function<void(const Finding&)>& report);

}  // namespace grader
