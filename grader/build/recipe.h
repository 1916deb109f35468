#pragma once

#include <string>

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
};

/// For a submission to a problem with those rules.
Recipe recipe_for(Submission submission, const BuildRules& rules);

}  // namespace grader
