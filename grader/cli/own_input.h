#pragma once

#include "cli/context.h"

namespace grader {

/// For `submit --input`. Returns the exit status.
int run_on_input(Context& context, const Descriptor& descriptor, const Submission& submission);

}  // namespace grader
