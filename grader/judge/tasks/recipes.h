// From a submission to its recipe: the problem's build rules and its task type each add their part.
#pragma once

#include "build/builder.h"
#include "build/recipe.h"
#include "core/problem.h"
#include "core/submission.h"

namespace grader {

Recipe recipe_for(Submission submission, const TaskSettings& task, const BuildRules& rules,
                  const Builder& builder);

/// For a Problem or a Descriptor.
Recipe recipe_for(Submission submission, const auto& problem, const Builder& builder) {
  return recipe_for(std::move(submission), problem.task, problem.build, builder);
}

}  // namespace grader
