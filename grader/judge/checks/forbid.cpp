// The check that a submission does without some of the library's functions.
#include <fmt/format.h>

#include <optional>
#include <string>

#include "build/failure.h"
#include "build/instrumented.h"
#include "build/recipe.h"
#include "core/bundled.h"
#include "core/problem.h"
#include "core/strings.h"
#include "io/yaml.h"
#include "judge/checks/check.h"
#include "judge/tasks/recipes.h"
#include "language/library_uses.h"
#include "plugin/registry.h"

namespace grader {

namespace {

Settings read_forbidden_names(const Yaml& yaml, const Registry& /*registry*/) {
  Strings names;
  for (const Yaml& item : yaml["names"].items()) {
    std::string name = replace_all(replace_all(trim(item.text()), "::", "."), "()", "");
    if (name.starts_with('.')) name.erase(0, 1);
    if (name.empty() || matches_any({"*[!a-z0-9_.]*", "*."}, name))
      item.expected("a name, such as sort or heapq.nlargest");
    names.push_back(name);
  }
  if (names.empty()) yaml["names"].expected("a list of names, such as [sort, sorted]");
  return {{"names", names}};
}

/// By the names in the source.
std::string find_named_use(const CheckInput& input, const Strings& names) {
  if (input.language().harnesses.contains("forbid"))
    return fault_by_harness(input, own_sources(input), "forbid", {join(names, ",")});
  constexpr std::size_t kMaxShown = 10;
  Strings lines;
  for (const LibraryUse& use :
       library_uses(recipe_for(input.submission, input.problem, input.builder).sources.files, names,
                    input.language())) {
    if (lines.size() < kMaxShown)
      lines.push_back(fmt::format("{}:{}: {} is not allowed in this problem", use.file, use.line, use.name));
  }
  return join(lines, "\n");
}

/// A harness's `doubts` are the texts without which its evidence could add nothing to that of the names in
/// the source.
bool leaves_doubt(const Submission& sources, const Strings& names, const Harness& harness) {
  const Yaml listed = harness.manifest.value()["doubts"];
  Strings doubts = listed.texts();
  for (const std::string& name : names) doubts.push_back(name.substr(name.rfind('.') + 1));
  return !listed || std::ranges::any_of(sources.files, [&](const SourceFile& file) {
    return contains_any(file.text, doubts);
  });
}

/// The program under that harness, which is told what to look for. Nothing if there is no need or no such
/// harness.
std::optional<Program> watched_for(const Strings& names, const std::string& harness,
                                   const CheckInput& input) {
  if (!input.language().harnesses.contains(harness) ||
      !leaves_doubt(own_sources(input), names, input.language().harnesses.at(harness)->harness))
    return std::nullopt;
  std::optional<Program> program =
      build_instrumented(recipe_for(input.submission, input.problem, input.builder), harness, input.builder);
  Strings own;
  const std::vector<SourceFile>& files = program.value().variants->recipe.sources.files;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].owner == SourceFile::Owner::student) own.push_back(program->layout.names[i]);
  }
  Strings& environment = program->instruments.value().environment;
  environment.insert(environment.end(),
                     {"GRADER_FORBIDDEN=" + join(names, ","), "GRADER_OWN_FILES=" + join(own, "\n")});
  return program;
}

/// Such a harness prints "Forbidden: NAME" for a use. Only names of the problem's are repeated, since the
/// program can print too.
std::string reported_use(const std::string& errors, const Strings& names) {
  for (const std::string& name : names) {
    if (contains(errors, "Forbidden: " + name + "\n"))
      return "the program calls " + name + ", which is not allowed in this problem";
  }
  return "";
}

/// By what the built program refers to.
std::string find_linked_use(const CheckInput& input, const Strings& names) {
  const std::optional<Program> program = watched_for(names, "linked", input);
  if (!program) return "";
  const sandbox::Command command = program->command(kToolLimits);
  const sandbox::Result result = input.runner.run(command);
  if (!result.succeeded())
    throw std::runtime_error("the forbid check " + describe_with_errors(result, command.limits));
  return reported_use(result.errors, names);
}

/// By what the program calls on the tests.
std::string find_called_use(const CheckInput& input, const Strings& names) {
  constexpr std::size_t kMaxWatchedTests = 12;
  const std::optional<Program> program = watched_for(names, "called", input);
  if (!program) return "";
  // Of all sizes, since a program may turn to the library only where its own way is too slow.
  const std::vector<TestCase> tests = smallest_tests(input.problem, input.problem.tests.size());
  const std::size_t count = std::min(tests.size(), kMaxWatchedTests);
  Limits limits = program->language->limits_for(input.limits());
  limits.time *= 3;
  for (std::size_t i = 0; i < count; ++i) {
    const CheckInput::Run run =
        input.run_test(*program, tests[i * (tests.size() - 1) / std::max<std::size_t>(count - 1, 1)], limits);
    if (std::string use = reported_use(run.errors, names); !use.empty()) return use;
    if (run.verdict == Verdict::time_limit) break;
  }
  return "";
}

std::string find_forbidden_use(const CheckInput& input) {
  for (const auto find : {find_named_use, find_linked_use, find_called_use}) {
    if (std::string use = find(input, input.settings.at("names")); !use.empty()) return use;
  }
  return "";
}

const Bundled<CheckType> kForbidCheck(
    {.name = "forbid", .keys = "names", .read = read_forbidden_names, .find_fault = find_forbidden_use});

}  // namespace

}  // namespace grader
