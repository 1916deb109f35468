#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/strings.h"
#include "io/text.h"
#include "io/yaml.h"
#include "judge/tasks/suite/suite.h"
#include "language/tokens.h"
#include "plugin/framework.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"
#include "problem/formats/doctests.h"
#include "problem/formats/native_build.h"

namespace grader {

namespace {

void read_suite(const Yaml& top, Descriptor& problem, const Registry& registry) {
  const Yaml yaml = top[kSuite];
  if (!yaml.is_mapping()) yaml.expected("{framework: NAME, files: [...]}");
  yaml.allow_keys("framework files");
  for (const char* key : {"interactor", "checker", "generate", "input", "validator"}) {
    if (top[key]) top[key].fail("this cannot go with a 'suite'");
  }
  if (top["build"]["make"]) top["build"]["make"].fail("this cannot go with a 'suite'");
  if (!top["reference"]) top["reference"].expected("a solution, whose run lists the suite's cases");
  const bool is_doctest = lower(yaml["framework"].text_or("")) == "doctest";
  const std::string name =
      is_doctest ? "pytest" : registry.frameworks.read_name(yaml["framework"], registry.frameworks.names());
  const Framework& framework = registry.frameworks.at(name);
  std::vector<SourceFile> files = read_problem_files(yaml["files"], problem.folder);
  if (is_doctest) files = suite_of_doctests(files, registry.languages.at(framework.languages[0]).syntax);
  files = files_by_language(files, registry)[framework.languages[0]];
  if (std::ranges::all_of(files, &SourceFile::is_data))
    yaml["files"].expected("files of tests for " + yaml["framework"].text());
  problem.task = {.type = kSuite,
                  .settings = {{"framework", {name}}},
                  .files = {{kSuite, files}},
                  .hand_in = {framework.languages, framework.languages}};
  if (framework.reads_suite) problem.task.settings["reads_suite"] = {};
  problem.checking.plugin.clear();
  if (is_doctest) problem.task.settings[kHasTitles] = {};
}

/// A suite that was written for Gradescope brings its own titles, points and visibility. The problem's keys
/// win.
void follow_gradescope_marks(const Yaml& top, Descriptor& problem) {
  std::string code;
  for (const SourceFile& file : problem.task.files[kSuite]) code += file.is_data ? "" : file.text;
  if (!contains(code, "gradescope_utils")) return;
  if (!top["visible"]) problem.task.settings[kShowsUnmarked] = {};
  if (top["groups"]) return;
  if (!top["visible"]) problem.task.settings[kHasTitles] = {};
  if (!contains_any(code, {"@weight(", "@partial_credit("})) return;
  problem.task.settings[kHasOwnPoints] = {};
  // An assignment needs the total before any case is listed. Scores are scaled to it, should a loop add more.
  double total = 0;
  for (const std::string& line : split(code, '\n')) {
    if (auto found = match_groups(R"(\s*@(weight|partial_credit)\((?<points>[0-9.]+)\))", line, {"points"}))
      total += parse_number((*found)["points"]).value_or(0);
  }
  if (total > 0) problem.groups = {{"all", total}};
}

/// The reference shows which files and names the suite expects of a student.
void learn_from_reference(const Yaml& top, Descriptor& problem, const Registry& registry) {
  const Submission& reference = problem.search.reference.value();
  TaskSettings& task = problem.task;
  if (!contains(task.hand_in.languages, reference.language))
    top["reference"].fail(task.settings["framework"][0] + " takes only " +
                          join(task.hand_in.languages, ", "));
  unwrap_folders(top[kSuite]["files"], task.files[kSuite],
                 [&](const std::string& folder) { return uses_folder(problem, folder, registry); });
  task.hand_in.layout = layout_of(reference, registry);
  follow_gradescope_marks(top, problem);
  const Syntax& syntax = registry.languages.at(reference.language).syntax;
  const Strings common =
      concatenated(syntax.keywords, split_words("std in of to is no not and for from has type string"));
  std::set<std::string> names;
  for (const SourceFile& file : reference.files) {
    for (const Token& token : tokenize(file.text, syntax)) {
      if (token.kind == Token::Kind::word && token.text.size() > 1 && !contains(common, token.text))
        names.emplace(token.text);
    }
  }
  task.settings["public_names"].assign(names.begin(), names.end());
}

}  // namespace

DescriptorKey suite_key() {
  return {kSuite, read_suite, learn_from_reference};
}

void use_suite(const TaskSettings& task, const std::vector<SourceFile>& files, Recipe& recipe) {
  recipe.drop_suite();
  for (SourceFile file : files) {
    // A library holds no test, and the student's code may need it by itself.
    file.owner = extension_of(file.name) == ".jar" ? SourceFile::Owner::problem : SourceFile::Owner::suite;
    std::erase_if(recipe.sources.files, [&](const SourceFile& other) {
      return other.owner == file.owner && other.name == file.name;
    });
    file.is_data |= task.settings.contains("reads_suite");
    recipe.sources.files.push_back(std::move(file));
  }
}

}  // namespace grader
