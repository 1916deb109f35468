#include "problem/formats/checker_settings.h"

#include <fmt/format.h>

#include "core/error.h"
#include "intake/tool_sources.h"

namespace grader {
namespace {

void read_scale_and_arguments(const Yaml& yaml, Checking& checking) {
  if (yaml["out_of"]) checking.out_of = yaml["out_of"].number(1e-9, 1e9);
  checking.arguments = concatenated(checking.arguments, split_words(join(yaml["arguments"].texts(), " ")));
}

void read_checker_plugin(const Yaml& yaml, const PluginList& checkers, Checking& checking) {
  if (!yaml.is_mapping()) {
    checking.plugin = checkers.read_name(yaml, checkers.names());
    return;
  }
  yaml.allow_keys("plugin arguments out_of ignore_case tolerance absolute relative program convention");
  if (yaml["convention"]) yaml["program"].expected("the checker's source file");
  checking.plugin = yaml["plugin"] ? checkers.read_name(yaml["plugin"], checkers.names()) : "tokens";
  read_scale_and_arguments(yaml, checking);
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

JudgingProgram read_judging_program(const Yaml& yaml, Descriptor& problem, const Registry& registry) {
  if (!yaml.is_mapping()) yaml.expected("{program: FILE, convention: testlib or kattis}");
  yaml.allow_keys("program convention arguments out_of passes limits");
  if (!yaml["program"]) yaml["program"].expected("the program's source file");
  Checking& checking = problem.checking;
  checking.plugin.clear();
  read_scale_and_arguments(yaml, checking);
  const Convention convention = read_convention(yaml["convention"]);
  if (const Yaml passes = yaml["passes"]) {
    if (convention != Convention::kattis) passes.fail("only the kattis convention has passes");
    checking.passes = passes.integer(1, 100);
  }
  if (yaml["limits"]) checking.limits = read_tool_limits(yaml["limits"]);
  return {read_named_tool(yaml["program"], problem.folder, "problem", registry), convention};
}

void read_checker(const Yaml& yaml, Descriptor& problem, const Registry& registry) {
  if (!yaml) return;
  if (yaml.is_mapping() && yaml["program"]) {
    problem.checking.checkers.push_back(read_judging_program(yaml, problem, registry));
    return;
  }
  read_checker_plugin(yaml, registry.checkers, problem.checking);
  try {
    registry.checkers.at(problem.checking.plugin).require_valid(problem.checking.arguments);
  } catch (const InputError& error) {
    yaml.fail(error.what());
  }
}

}  // namespace grader
