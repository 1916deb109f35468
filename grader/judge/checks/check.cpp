#include "judge/checks/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <stdexcept>

#include "build/failure.h"
#include "core/bundled.h"
#include "io/text.h"
#include "judge/checks/outside_check.h"
#include "judge/tasks/recipes.h"

namespace grader {
namespace {

CheckSettings read_check(const Yaml& yaml, const Registry& registry) {
  std::set<std::string> names;
  for (const std::string& name : registry.checks.names()) names.insert(name);
  for (const CheckType& type : Bundled<CheckType>::all()) names.insert(type.name);
  const std::string name = registry.checks.read_name(yaml["plugin"], {names.begin(), names.end()});
  const CheckType& type = registry.checks.has(name) ? outside_check() : Bundled<CheckType>::named(name);
  yaml.allow_keys("plugin points " + type.keys);
  CheckSettings check{name, std::nullopt, type.read(yaml, registry)};
  if (yaml["points"]) check.points = yaml["points"].number(0.01, 1'000'000);
  return check;
}

}  // namespace

const CheckType& type_of(const CheckSettings& check) {
  return check.settings.contains(kOutsideCheckKey) ? outside_check() : Bundled<CheckType>::named(check.type);
}

std::vector<TestCase> smallest_tests(const Problem& problem, std::size_t most) {
  std::vector<TestCase> tests = problem.tests;
  std::ranges::stable_sort(tests, {}, [](const TestCase& test) { return fs::file_size(test.input.path); });
  tests.resize(std::min(tests.size(), most));
  return tests;
}

Submission own_sources(const CheckInput& input) {
  // A student's copy of a provided file is not what was built, and their settings for a tool must not count.
  Submission sources = recipe_for(input.submission, input.problem, input.builder).sources;
  std::erase_if(sources.files,
                [&](const SourceFile& file) { return file.owner != SourceFile::Owner::student; });
  const auto is_source = [&](const SourceFile& file) { return input.language().has_file(file.name); };
  if (std::ranges::any_of(sources.files, is_source)) std::erase_if(sources.files, std::not_fn(is_source));
  for (SourceFile& file : sources.files) file.text.erase(0, input.problem.build.prelude.size());
  return sources;
}

std::string fault_by_harness(const CheckInput& input, const Submission& sources, const std::string& harness,
                             const Strings& arguments, const std::vector<SourceFile>& more_files) {
  constexpr std::size_t kMaxLines = 20;
  const Program program =
      input.builder.build_tool({.sources = sources, .harness = harness}, harness + " check");
  Strings files;
  for (const std::string& name : program.layout.names) {
    if (!contains(program.layout.data, name)) files.push_back(fs::path(sandbox::kProgramFolder) / name);
  }
  sandbox::Command command = program.command(kToolLimits, concatenated(arguments, files));
  const TemporaryFile folder = input.runner.temporary();
  for (const SourceFile& file : more_files) {
    write_file(folder.path() / file.name, file.text);
    give_file(command, file.name, folder.path() / file.name);
  }
  const sandbox::Result result = input.runner.run(command);
  if (result.succeeded()) return "";
  const std::string prefix = std::string(sandbox::kProgramFolder) + "/";
  if (result.ending != sandbox::Ending::exited || result.code != 1 || !contains_any(result.errors, files) ||
      contains_any(result.errors, program.language->failures.crash_errors))
    throw std::runtime_error(
        fmt::format("the {} check {}", harness, describe_with_errors(result, command.limits)));
  return std::string(trim(first_lines(replace_all(result.errors, prefix, ""), kMaxLines)));
}

DescriptorKey checks_key() {
  return {"checks", [](const Yaml& yaml, Descriptor& problem, const Registry& registry) {
            for (const Yaml& item : yaml["checks"].items())
              problem.checks.push_back(read_check(item, registry));
          }};
}

}  // namespace grader
