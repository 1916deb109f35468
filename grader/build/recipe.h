// A recipe is all that a build is made from, besides the language's own commands.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/submission.h"

namespace grader {

struct Recipe {
  /// With the problem's files added.
  Submission sources;
  Strings flags;
  /// Why there is nothing to build, in words for the student; empty if there is.
  std::string refusal;
  /// The name of one of the language's harnesses, and files to put beside that harness's own.
  std::string harness;
  std::vector<SourceFile> bindings;
  enum class Step {
    compile,
    /// Compiles the student's code without the harness, only to find its errors.
    compile_alone,
    /// Compiles nothing, for a task that reads the files itself.
    keep_files,
  } step = Step::compile;
  /// What the student is told if their code compiles alone but not in the harness, and the only words of the
  /// compiler's that they may then read.
  std::string mismatch;
  Strings public_names;
  /// Whether the suite's cases that do not compile with the sources may be left to fail. See partial_suite.h.
  bool allows_partial_suite = true;
  /// Arguments of the compile command to leave out.
  Strings dropped_flags;
  /// What was done to the student's files, for the start of the compile log.
  std::string notes;

  /// Whether the sources need no entry point of their own.
  bool is_part() const { return !harness.empty() || step != Step::compile; }

  bool has_suite() const {
    return std::ranges::count(sources.files, SourceFile::Owner::suite, &SourceFile::owner) > 0;
  }

  void drop_suite() {
    std::erase_if(sources.files,
                  [](const SourceFile& file) { return file.owner == SourceFile::Owner::suite; });
  }
};

}  // namespace grader
