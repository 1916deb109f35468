#include "build/recipe.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "io/files.h"
#include "language/entry_point.h"
#include "language/language.h"
#include "problem/input/input_format.h"

namespace grader {

namespace {

void add_problems_file(SourceFile file, SourceFile::Owner owner, Recipe& recipe) {
  std::vector<SourceFile>& files = recipe.sources.files;
  const auto is_displaced = [&](const SourceFile& own) {
    // A copy in another folder would be included in its place, or compiled beside it.
    return own.owner == SourceFile::Owner::student &&
           (own.name == file.name ||
            (!file.is_data && fs::path(own.name).filename() == file.name && own.text == file.text));
  };
  for (const SourceFile& own : files) {
    if (is_displaced(own) && (owner == SourceFile::Owner::suite || trim(own.text) != trim(file.text)))
      recipe.notes += fmt::format("note: the problem provides {}, so yours was not used\n", file.name);
  }
  std::erase_if(files, is_displaced);
  file.owner = owner;
  files.push_back(std::move(file));
}

/// A suite finds a file by its name, which a course system or the student may have changed.
void rename_for_suite(const Strings& expected, Recipe& recipe) {
  for (const std::string& name : expected) {
    const auto is_like_it = [&](const std::string& other) {
      return extension_of(other) == extension_of(name);
    };
    std::vector<SourceFile*> alike;
    for (SourceFile& file : recipe.sources.files) {
      if (file.owner == SourceFile::Owner::student && is_like_it(file.name)) alike.push_back(&file);
    }
    if (alike.size() != 1 || alike[0]->name == name || std::ranges::count_if(expected, is_like_it) != 1)
      continue;
    const std::string old_name = std::exchange(alike[0]->name, name);
    recipe.notes += fmt::format("note: {} was taken for {}\n", old_name, name);
    for (SourceFile& file : recipe.sources.files) {
      if (file.owner == SourceFile::Owner::student)
        file.text = replace_all(file.text, "include \"" + old_name + '"', "include \"" + name + '"');
    }
  }
}

std::string refusal_for(const Submission& submission, const BuildRules& rules) {
  if (!rules.harness.name.empty() && !contains(rules.harness.languages, submission.language))
    return "this problem takes only " + join(rules.harness.languages, ", ");
  for (const std::string& name : rules.required) {
    const auto has_name = [&](const SourceFile& file) {
      return file.name == name || file.name.ends_with("/" + name);
    };
    if (std::ranges::none_of(submission.files, has_name)) return "this problem needs a file named " + name;
  }
  for (const SourceFile& file : submission.files) {
    if (!rules.harness.name.empty() && names_collide(file.name, std::string(kHarnessFolder)))
      return fmt::format("{}: the name {} is reserved", file.name, kHarnessFolder);
  }
  return "";
}

template <typename Value>
Value for_language(const std::map<std::string, Value>& values, const std::string& language) {
  return values.contains(language) ? values.at(language) : Value();
}

}  // namespace

Recipe recipe_for(Submission submission, const BuildRules& rules) {
  Recipe recipe{.refusal = refusal_for(submission, rules)};
  recipe.sources = std::move(submission);
  if (!recipe.refusal.empty()) return recipe;
  const std::string& language = recipe.sources.language;
  const HarnessUse& harness = rules.harness;
  recipe.flags = for_language(rules.flags, language);
  recipe.harness = harness.name;
  recipe.bindings = for_language(harness.bindings, language);
  recipe.misfit = for_language(harness.misfit, language);
  recipe.public_names = harness.public_names;

  for (SourceFile& file : recipe.sources.files) file.text.insert(0, rules.prelude);
  for (const SourceFile& file : for_language(rules.provided, language))
    add_problems_file(file, SourceFile::Owner::problem, recipe);
  for (const SourceFile& file : harness.suite) add_problems_file(file, SourceFile::Owner::suite, recipe);
  rename_for_suite(harness.expected_files, recipe);
  if (std::ranges::count(recipe.sources.files, SourceFile::Owner::student, &SourceFile::owner) == 0)
    recipe.refusal =
        "nothing of yours is left to compile; give your file a name that the problem does not use";
  return recipe;
}

}  // namespace grader
