#pragma once

#include <filesystem>
#include <optional>

#include "core/strings.h"

namespace grader {

struct CheckFiles {
  std::filesystem::path input;
  std::filesystem::path answer;
  std::filesystem::path output;
  Strings arguments;
  /// Where a checker's own files last from one pass of a test to the next. Made when needed.
  std::filesystem::path feedback;
};

struct CheckResult {
  bool accepted = false;
  /// Printable.
  std::string message;
  /// For students, where `message` is for staff alone.
  std::optional<std::string> student_message;

  /// A score as the checker gave it.
  struct Score {
    double value = 0;
    /// What full marks are; unset where that is the test's worth.
    std::optional<double> out_of;
    /// Whether the problem may name another scale.
    bool scalable = false;
    /// Whether the output counts as accepted just if it has full marks.
    bool decides_verdict = false;
  };
  std::optional<Score> score;
  /// Not empty if the program is to run again, on this file.
  std::filesystem::path next_input;
};

/// Decides whether a program's output is right. Thread-safe; its own failure is an exception.
class Checker {
 public:
  virtual ~Checker() = default;
  virtual CheckResult check(const CheckFiles& files) const = 0;
  /// Throws InputError for arguments that it is sure to refuse.
  virtual void require_valid(const Strings& /*arguments*/) const {}
  /// Changes whenever its decisions may.
  virtual std::string version() const { return ""; }
};

}  // namespace grader
