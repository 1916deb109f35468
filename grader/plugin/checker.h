#pragma once

#include <filesystem>
#include <string>

namespace grader {

struct CheckFiles {
  std::filesystem::path input;
  std::filesystem::path answer;
  std::filesystem::path output;
};

struct CheckResult {
  bool accepted = false;
  /// Printable.
  std::string message;
};

/// Decides whether a program's output is right. Thread-safe; its own failure is an exception.
class Checker {
 public:
  virtual ~Checker() = default;
  virtual CheckResult check(const CheckFiles& files) const = 0;
};

}  // namespace grader
