#pragma once

// Reading checkers and interactors from a problem.yaml. Mistakes throw InputError.

#include "core/problem.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

/// {program, convention, ...} of a checker or an interactor. Its further keys go into `problem.checking`.
JudgingProgram read_judging_program(const Yaml& yaml, Descriptor& problem, const Registry& registry);

/// The value of `checker`, if there is one.
void read_checker(const Yaml& yaml, Descriptor& problem, const Registry& registry);

}  // namespace grader
