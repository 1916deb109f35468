#pragma once

#include <string>
#include <vector>

#include "core/submission.h"

namespace grader {

/// The first fault that a sanitizer reports in `errors`, at a line of the student's files; empty if there is
/// none. It is worded here and not quoted, since the program could have printed a hidden test in a report's
/// shape.
std::string memory_fault_in(const std::string& errors, const std::vector<SourceFile>& files);

}  // namespace grader
