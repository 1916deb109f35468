#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/strings.h"
#include "io/files.h"

namespace grader {

struct CheckerFiles {
  std::filesystem::path input;
  std::filesystem::path answer;
  std::filesystem::path output;
  Strings arguments;
  /// In a later pass of a test: the files that the checker wrote before.
  std::filesystem::path feedback;
};

inline constexpr const char* kNextPass = "nextpass.in";

struct CheckerResult {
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
  /// Set if the program is to run again: the checker's files, with the input as kNextPass.
  std::shared_ptr<const TemporaryFile> next_pass;
  /// Whether the program failed with an exception that a harness caught.
  bool has_crashed = false;
  /// Whether it did not compile together with the test. `message` is then the compiler's, and fit for
  /// students.
  bool is_compile_error = false;
};

/// Decides whether a program's output is right. Thread-safe; its own failure is an exception.
class Checker {
 public:
  virtual ~Checker() = default;
  virtual CheckerResult check(const CheckerFiles& files) const = 0;
  /// Throws InputError for arguments that it is sure to refuse.
  virtual void require_valid(const Strings& /*arguments*/) const {}
  /// Builds its program, if it has one, so that a failure of that shows before any check.
  virtual void prepare() const {}
  virtual bool may_give_scores() const { return false; }
  /// Changes whenever its decisions may.
  virtual std::string version() const { return ""; }
};

}  // namespace grader
