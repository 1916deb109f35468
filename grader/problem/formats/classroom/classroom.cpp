// A GitHub Classroom template: starter code, with tests that are commands. See docs/autograders.md.

#include <algorithm>
#include <chrono>
#include <set>
#include <string>
#include <string_view>

#include "core/bundled.h"
#include "intake/download.h"
#include "io/text.h"
#include "problem/format.h"
#include "problem/formats/autograded.h"
#include "problem/formats/classroom/classroom_needs.h"
#include "problem/formats/classroom/classroom_tests.h"
#include "problem/formats/statement_files.h"

namespace grader {

extern const std::string_view run_template_py;

namespace {

/// Files that say how tests are built or run, or that could stand in for the framework.
const Strings& test_settings() {
  static const Strings patterns = split_words(
      "conftest.py pytest.ini tox.ini setup.cfg pyproject.toml sitecustomize.py usercustomize.py pytest.py "
      "unittest.py "
      "jest.config.* babel.config.* GNUmakefile");
  return patterns;
}

bool is_build_file(const std::string& name) {
  return matches_any(
      split_words(
          "Makefile CMakeLists.txt package.json package-lock.json pom.xml *.gradle *.gradle.kts gradlew "
          "mvnw Cargo.toml requirements.txt"),
      fs::path(name).filename());
}

/// By whole words of its path, so that contest.c and spectrum.py are the student's.
bool belongs_to_tests(const std::string& name) {
  const Strings words = split_words(lower(replace_matches("(?<=[a-z])(?=[A-Z])|[^A-Za-z]", name, " ")));
  const auto is_among = [&](const char* known) {
    return std::ranges::any_of(split_words(known),
                               [&](const std::string& word) { return contains(words, word); });
  };
  const bool is_script = extension_of(name) == ".sh";
  return is_among(
             "test tests tester testing spec specs unittest autograder autograding expected catch doctest "
             "gtest") ||
         (is_script && is_among("check grade grader setup")) ||
         matches_any({".*", "*.jar", "*.in", "*.out", "*.ans"}, name) ||
         matches_any(test_settings(), fs::path(name).filename());
}

bool is_template(const fs::path& folder) {
  return has_classroom_tests(folder) && !has_own_tests(folder);
}

Json plan_of(const ClassroomTests& found, const std::set<std::string>& words, const Descriptor& problem,
             bool caps_time) {
  Json plan{{"folder", problem.needs_environment ? kTemplateFolder : "repository"},
            {"words", words},
            {"preparations", found.preparations},
            {"tests", Json::array()}};
  const double most = caps_time ? std::chrono::duration<double>(problem.limits.time).count() : 3600;
  for (const ClassroomTest& test : found.tests) {
    plan["tests"].push_back({{"name", test.name},
                             {"setup", test.setup},
                             {"run", test.run},
                             {"input", test.input},
                             {"output", test.output},
                             {"comparison", test.comparison},
                             {"seconds", std::min(60 * test.minutes, most)},
                             {"shares_time", test.shares_time},
                             {"points", test.points}});
  }
  return plan;
}

Descriptor read_template(const fs::path& folder, const FormatContext& /*context*/) {
  Descriptor problem;
  const Yaml yaml = begin_autograded(folder, fs::canonical(folder).filename(), "editable", problem);
  const ClassroomTests found = read_classroom_tests(problem.folder);
  std::vector<SourceFile> files =
      contents_of_teachers(problem.folder, teachers_files_in(problem.folder, yaml));
  // make would take a program that was left in the template for the student's, built already.
  std::erase_if(files, [](const SourceFile& file) {
    return is_build_product(fs::path(file.name).filename()) || file.text.starts_with("\177ELF");
  });

  std::set<std::string> words;
  double points = 0;
  for (const std::string& command : found.preparations) add_words_of(command, words);
  for (const ClassroomTest& test : found.tests) {
    add_words_of(join({test.setup, test.run, test.comparison}, " "), words);
    points += test.points;
  }
  std::set<std::string> folders;
  for (SourceFile& file : files) {
    if (extension_of(file.name) == ".sh") file.text = plain_text(file.text);
    // An empty file is one for the student to write.
    const bool is_restored = (belongs_to_tests(file.name) || is_build_file(file.name)) &&
                             !trim(file.text).empty() && !matches_any(yaml["editable"].texts(), file.name);
    if (is_restored && matches_any({"*Makefile", "*.sh"}, file.name)) add_words_of(file.text, words);
    add_words_of(file.name, folders);
    problem.task.files[is_restored ? kRestoredFiles : kGivenFiles].push_back(file);
  }
  add_classroom_needs(found, files, words, problem);
  const Json plan = plan_of(found, words, problem, static_cast<bool>(yaml["limits"]["time"]));
  use_runner({{"run_template.py", std::string(run_template_py)}}, plan, points, problem);
  // The runner keeps each test to its time. This limit only backs that up.
  problem.limits.time = std::chrono::minutes(1 + 10 * found.preparations.size());
  for (const Json& test : plan["tests"])
    problem.limits.time += std::chrono::seconds(2 * test["seconds"].get<std::int64_t>() + 2);

  folders.merge(words);
  problem.task.settings[kTeachersWords].assign(folders.begin(), folders.end());
  problem.task.settings[kDroppedFiles] = test_settings();
  problem.starter[kNoLanguage] = std::move(files);
  problem.read_statements = [root = problem.folder] {
    std::vector<Statement> statements = read_statement_files({root}, "statement", false);
    return statements.empty() ? read_statement_files({root}, "README", false) : statements;
  };
  return problem;
}

const Bundled<ProblemFormat> kClassroomFormat({.name = "classroom",
                                               .sign = "GitHub Classroom's tests",
                                               .precedence = 3,
                                               .recognises = is_template,
                                               .read = read_template});

}  // namespace
}  // namespace grader
