#pragma once

#include <filesystem>

#include "core/problem.h"

namespace grader {

struct Registry;

/// A checker, importer or reporter that is a program, run in the sandbox. See docs/plugins.md.
struct OutsidePlugin {
  std::string kind;
  std::string name;
  std::filesystem::path origin;
  /// Hash of the manifest and the program.
  std::string version;
  Submission program;
  Limits limits;
  /// Of a checker.
  Convention convention = Convention::kattis;

  struct SelfTest {
    /// A checker must accept `right` and reject `wrong`.
    std::string input;
    std::string answer;
    std::string right;
    std::string wrong;
    Strings arguments;
    /// An importer must give this path to this student.
    std::string path;
    std::string student;
  };
  SelfTest self_test;

  /// "checker plugin 'any-order'"
  std::string role() const { return kind + " plugin '" + name + "'"; }
};

/// Reads `folder`/plugin.yaml. Throws InputError.
OutsidePlugin load_outside_plugin(const std::string& kind, const std::filesystem::path& folder,
                                  const Registry& registry);

}  // namespace grader
