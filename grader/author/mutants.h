#pragma once

#include <string>
#include <vector>

#include "core/submission.h"
#include "language/language.h"

namespace grader {

struct Mutant {
  /// "reference.cpp:12:9: '<' to '<='"
  std::string name;
  Submission program;
};

/// Copies of a program with one small change each: a comparison, a sign, a constant, a dropped condition
/// or a narrower type. It works on tokens, so some do not compile. At most `most`, spread over the program.
std::vector<Mutant> mutants_of(const Submission& program, const Language& language, std::size_t most);

}  // namespace grader
