#pragma once

#include "io/yaml.h"
#include "plugin/registry.h"

namespace grader {

/// `checker` and `interactor` of a problem.yaml, whose programs lie in `folder`. Throws InputError.
Checking read_checking(const Yaml& problem, const fs::path& folder, const Registry& registry);

}  // namespace grader
