// The tests of a GitHub Classroom template, from either of the files that can list them.
#pragma once

#include <string>
#include <vector>

#include "core/strings.h"
#include "io/files.h"

namespace grader {

struct ClassroomTest {
  std::string name;
  std::string setup;
  std::string run;
  std::string input;
  std::string output;
  /// "exact", "regex", "included", or "pytest" for a test that runs all of pytest's cases.
  std::string comparison;
  double minutes = 1;
  /// Whether `setup` and `run` have that time together, or each for itself.
  bool shares_time = false;
  double points = 0;
};

struct ClassroomTests {
  /// A workflow's own steps before the tests.
  Strings preparations;
  std::vector<ClassroomTest> tests;
};

/// Never throws.
bool has_classroom_tests(const fs::path& folder);
/// The workflow's if it has any, since that is what GitHub runs. Throws InputError.
ClassroomTests read_classroom_tests(const fs::path& folder);

}  // namespace grader
