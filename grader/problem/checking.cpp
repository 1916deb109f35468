#include "problem/checking.h"

#include <fmt/core.h>

#include "plugin/tool_sources.h"

namespace grader {
namespace {

/// {program, convention, ...}. What follows those two applies to checker and interactor alike.
JudgingProgram read_judging_program(const Yaml& yaml, const fs::path& folder, const Registry& registry,
                                    Checking& checking) {
  if (!yaml.is_mapping()) yaml.expected("{program: FILE, convention: testlib or kattis}");
  yaml.allow_keys("program convention arguments out_of passes limits");
  if (!yaml["program"]) yaml["program"].expected("the program's source file");
  const Convention convention = read_convention(yaml["convention"]);
  if (const Yaml passes = yaml["passes"]) {
    if (convention != Convention::kattis) passes.fail("only the kattis convention has passes");
    checking.passes = passes.integer(1, 100);
  }
  if (yaml["limits"]) checking.limits = read_tool_limits(yaml["limits"]);
  return {read_named_tool(yaml["program"], folder, "problem", registry), convention};
}

std::string read_plugin_name(const Yaml& yaml, const Registry& registry) {
  if (const std::string reason = registry.checkers.why_broken(yaml.text()); !reason.empty())
    yaml.fail(reason);
  return yaml.choice(join(registry.checkers.names(), " "));
}

void read_checker_plugin(const Yaml& yaml, const Registry& registry, Checking& checking) {
  if (!yaml.is_mapping()) {
    checking.plugin = read_plugin_name(yaml, registry);
    return;
  }
  yaml.allow_keys("plugin arguments out_of ignore_case tolerance absolute relative program convention");
  if (yaml["convention"]) yaml["program"].expected("the checker's source file");
  checking.plugin = yaml["plugin"] ? read_plugin_name(yaml["plugin"], registry) : "tokens";
  if (yaml["ignore_case"].boolean_or(false)) checking.arguments.emplace_back("ignore_case");
  for (const auto& [key, flag] : {std::pair{"tolerance", "float_tolerance"},
                                  {"absolute", "float_absolute_tolerance"},
                                  {"relative", "float_relative_tolerance"}}) {
    if (yaml[key])
      checking.arguments.insert(checking.arguments.end(),
                                {flag, fmt::format("{}", yaml[key].number(0, 1e9))});
  }
}

}  // namespace

Checking read_checking(const Yaml& problem, const fs::path& folder, const Registry& registry) {
  Checking checking;
  const Yaml checker = problem["checker"];
  const Yaml interactor = problem["interactor"];
  for (const Yaml& yaml : {interactor, checker}) {
    if (!yaml.is_mapping()) continue;
    if (yaml["out_of"]) checking.out_of = yaml["out_of"].number(1e-9, 1e9);
    for (const std::string& argument : split_words(join(yaml["arguments"].texts(), " ")))
      checking.arguments.push_back(argument);
  }
  if (interactor) {
    checking.plugin.clear();
    checking.interactor = read_judging_program(interactor, folder, registry, checking);
    if (checker && checking.interactor->convention == Convention::kattis)
      checker.fail("a kattis interactor gives the verdict itself, so there is no checker");
  }
  if (checker.is_mapping() && checker["program"]) {
    checking.plugin.clear();
    checking.checkers.push_back(read_judging_program(checker, folder, registry, checking));
  } else if (checker) {
    read_checker_plugin(checker, registry, checking);
    try {
      registry.checkers.at(checking.plugin).require_valid(checking.arguments);
    } catch (const InputError& error) {
      checker.fail(error.what());
    }
  }
  return checking;
}

}  // namespace grader
