#pragma once

#include <string>

#include "build/program.h"
#include "core/submission.h"
#include "sandbox/command.h"

namespace grader {

/// The compiler's messages under the student's own file names, followed by advice if it failed.
std::string compile_log(const Submission& submission, const Program& program, const sandbox::Result& result,
                        const sandbox::Limits& limits);

/// Whether the language starts programs in a type, and this program has none to start in.
bool lacks_entry_point(const Program& program);

bool has_hint(const std::string& log);

}  // namespace grader
