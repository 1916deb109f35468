// A partial suite is what is left of a teacher's unit tests when those that do not compile with an unfinished
// program are made to fail. The other cases can then earn their points.
#pragma once

#include <string>
#include <string_view>

#include "build/recipe.h"
#include "core/strings.h"
#include "language/entry_point.h"
#include "language/language.h"

namespace grader {

/// Ends the compile log of a program that was built with a partial suite.
inline constexpr std::string_view kPartialSuiteNote =
    "note: the cases that do not compile with your code count as failed\n";

/// The status with which a harness's `stub` ends the program.
inline constexpr int kStubStatus = 86;

inline bool has_partial_suite(const std::string& compile_log) {
  return contains(compile_log, kPartialSuiteNote);
}

/// Replaces the body of each of the suite's functions in which the compiler's `errors` lie by `stub`, and
/// takes out other declarations with errors. Returns whether there was any.
bool stub_failing_code(Recipe& recipe, const Layout& layout, const Syntax& syntax, const std::string& errors,
                       const std::string& stub);

}  // namespace grader
