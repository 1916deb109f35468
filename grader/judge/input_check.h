#pragma once

#include "judge/runner.h"
#include "problem/descriptor.h"
#include "problem/input_format.h"

namespace grader {

/// Says whether inputs are valid, by the problem's input format and its validators. Thread-safe.
class InputCheck {
 public:
  /// Keeps a reference to `kit`, and compiles its validators.
  InputCheck(Runner& runner, const SearchKit& kit);

  /// Whether there is anything to check with.
  bool exists() const { return format_ || !programs_.empty(); }
  /// What is wrong with the input; empty if nothing is. `test` has the validators' arguments, if it is a
  /// test's.
  std::string complaint_about(const fs::path& input, const TestFiles* test = nullptr) const;

 private:
  Runner& runner_;
  const SearchKit& kit_;
  std::optional<InputFormat> format_;
  std::vector<Program> programs_;
};

}  // namespace grader
