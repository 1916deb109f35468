#include <cmath>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/each_problem.h"
#include "io/text.h"
#include "judge/snapshot.h"
#include "problem/statements.h"
#include "problem/test_files.h"

namespace grader {
namespace {

std::string name_of(Scoring scoring) {
  return Strings{"all_or_nothing", "per_test", "average", "highest"}.at(static_cast<std::size_t>(scoring));
}

std::string limits_text(const Limits& limits, bool time_unknown = false) {
  return (time_unknown ? "time from its solutions" : format_duration(limits.time)) + ", " +
         format_size(limits.memory_bytes);
}

int list_problems(Context& context) {
  return for_each_problem(context, [&](const Descriptor& problem, Json& entry) {
    const std::size_t tests = list_tests(problem).tests.size();
    context.terminal.line(
        {{fmt::format("{:<10} ", problem.id), Style::strong},
         {problem.title},
         {fmt::format("  ({}, {})", limits_text(problem.limits, problem.derives_time_limit()),
                      count_of(tests, "test")),
          Style::faint}});
    entry["title"] = problem.title;
    entry["limits"] = problem.limits;
    if (problem.derives_time_limit()) entry["limits"]["time_ms"] = nullptr;
    return kDone;
  });
}

Json problem_json(const Descriptor& descriptor, const Problem& problem) {
  Json json{
      {"id", problem.id}, {"title", problem.title}, {"version", problem.version}, {"limits", problem.limits}};
  for (const Group& group : problem.groups) {
    json["groups"].push_back({{"name", group.name},
                              {"points", std::isinf(group.points) ? Json() : json_number(group.points)},
                              {"scoring", name_of(group.scoring)}});
  }
  // The author's own files where there are such, and the state folder's for generated inputs.
  const TestListing listing = list_tests(descriptor);
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    const TestCase& test = problem.tests[i];
    const TestFiles& files = listing.tests.at(i);
    json["tests"].push_back(
        {{"name", test.name},
         {"group", problem.groups[test.group].name},
         {"visible", test.visible},
         {"input", (files.generated() ? test.input.path : files.input).string()},
         {"answer", (fs::exists(files.answer) ? files.answer : test.answer.path).string()}});
  }
  return json;
}

void print_problem(Terminal& terminal, const Descriptor& descriptor, const Problem& problem) {
  terminal.line({{problem.id + "  " + problem.title, Style::strong},
                 {"  (" + limits_text(problem.limits) + ")", Style::faint}});
  terminal.line({{descriptor.folder.string() + "\n", Style::faint}});
  if (const std::vector<Statement> statements = read_statements(descriptor); !statements.empty())
    terminal.line(statements[0].markdown);
  for (const TestCase& test : problem.tests) {
    if (!test.visible || problem.checking.interactor ||
        fs::file_size(test.input.path) + fs::file_size(test.answer.path) > 2 * kKiB)
      continue;
    terminal.line({{test.name + ", input", Style::strong}});
    terminal.block(read_own_file(test.input.path), 4);
    terminal.line({{test.name + ", output", Style::strong}});
    terminal.block(read_own_file(test.answer.path), 4);
  }
  terminal.line("");
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const Group& group = problem.groups[i];
    terminal.line(fmt::format("{:<12} {:>9}, {} points, {}", group.name,
                              count_of(std::ranges::count(problem.tests, i, &TestCase::group), "test"),
                              format_number(group.points), replace_all(name_of(group.scoring), "_", " ")));
  }
}

}  // namespace

int run_problems(Context& context) {
  if (context.arguments.problem.empty()) return list_problems(context);
  const Descriptor descriptor = context.catalog.find(context.arguments.problem);
  const Problem problem = take_snapshot(descriptor, context.runner());
  if (context.arguments.json) {
    context.terminal.write(json_text(problem_json(descriptor, problem)));
  } else {
    print_problem(context.terminal, descriptor, problem);
  }
  return kDone;
}

}  // namespace grader
