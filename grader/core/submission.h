#pragma once

#include <string>
#include <vector>

namespace grader {

/// In place of a language's id, for files that are no program, such as the answers to an output-only problem.
inline constexpr const char* kNoLanguage = "answers";

/// One file of a program, in memory.
struct SourceFile {
  /// Relative, with forward slashes.
  std::string name;
  std::string text;
  /// Not compiled, but there to include, and to read when the program runs.
  bool is_data = false;
  /// Set when a problem's files join a submission, and not stored. A suite's sources are secret.
  enum class Owner { student, problem, suite } owner = Owner::student;
};

/// A program to judge, or one that a problem brings along. Its files are already cleaned of byte
/// order marks and CRLF, but keep any bytes of a legacy encoding.
struct Submission {
  std::string language;
  std::vector<SourceFile> files;
};

}  // namespace grader
