#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"

namespace grader {

/// All that a build is made from, besides the language's own commands.
struct Recipe {
  /// With the problem's files added.
  Submission sources;
  Strings flags;
  /// Why there is nothing to build, in words for the student; empty if there is.
  std::string refusal;
  /// Of the problem's HarnessUse, what concerns this language.
  std::string harness;
  std::vector<SourceFile> bindings;
  std::string misfit;
  Strings public_names;
  /// Arguments of the compile command to leave out.
  Strings dropped_flags;
  /// What was done to the student's files, for the start of the compile log.
  std::string notes;

  bool has_suite() const {
    return std::ranges::count(sources.files, SourceFile::Owner::suite, &SourceFile::owner) > 0;
  }
};

/// For a submission to a problem with those rules.
Recipe recipe_for(Submission submission, const BuildRules& rules);

}  // namespace grader
