// How a wrong output differs from the answer, where the two are nearly the same.
#pragma once

#include <string>
#include <string_view>

#include "core/grade.h"

namespace grader {

enum class Difference { final_newline, spacing, letter_case, rounding, substance };

Difference difference_between(const std::string& expected, const std::string& actual);

/// For any but a difference in substance.
Diagnosis diagnose_difference(Difference difference, const std::string& expected, const std::string& actual);

/// The first few lines that differ, in pairs, with spaces, tabs and newlines visible.
std::string visible_diff(const std::string& expected, const std::string& actual);

std::string without_blanks(std::string_view text);

}  // namespace grader
