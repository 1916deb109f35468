#pragma once

#include <functional>

#include "cli/context.h"
#include "io/json.h"

namespace grader {

/// Runs `work` on each chosen problem; one that is broken or fails does not stop the others. `work`
/// adds to the problem's entry in the JSON document. Returns the worst exit status.
int for_each_problem(Context& context, const std::function<ExitStatus(const Descriptor&, Json&)>& work);

}  // namespace grader
