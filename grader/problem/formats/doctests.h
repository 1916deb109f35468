// Doctests are examples in Python's docstrings. They run as a suite for pytest, with a case for each
// docstring.
#pragma once

#include <vector>

#include "core/submission.h"
#include "language/language.h"

namespace grader {

/// The suite holds nothing of the teacher's modules but their examples, so a solution among them stays out of
/// reach. A text file with examples is one case. Other files go along as data.
std::vector<SourceFile> suite_of_doctests(const std::vector<SourceFile>& files, const Syntax& python);

}  // namespace grader
