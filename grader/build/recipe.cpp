#include "build/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace grader {

Recipe recipe_for(Submission submission, const BuildRules& rules) {
  Recipe recipe;
  std::vector<SourceFile>& files = submission.files;
  for (const std::string& name : rules.required) {
    if (std::ranges::count(files, name, &SourceFile::name) == 0)
      recipe.refusal = fmt::format("this problem needs a file named {}", name);
  }
  if (const auto provided = rules.provided.find(submission.language); provided != rules.provided.end()) {
    for (const SourceFile& file : provided->second) {
      std::erase_if(files, [&](const SourceFile& own) { return own.name == file.name; });
      files.push_back(file);
    }
  }
  if (rules.flags.contains(submission.language)) recipe.flags = rules.flags.at(submission.language);
  recipe.sources = std::move(submission);
  return recipe;
}

}  // namespace grader
