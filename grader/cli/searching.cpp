#include "cli/searching.h"

#include <fmt/core.h>

#include "judge/judge.h"
#include "judge/snapshot.h"

namespace grader {

SearchOptions search_options(Context& context, Milliseconds usual_budget) {
  const std::string& given = context.arguments.budget;
  const std::optional<Milliseconds> budget =
      given.empty() ? usual_budget : parse_duration(parse_number(given) ? given + "s" : given);
  if (!budget || *budget < Milliseconds(1) || *budget > std::chrono::days(1))
    throw InputError("--budget: expected a time, such as 30s");
  return {.seed = context.arguments.seed, .budget = *budget, .threads = context.runner().sandbox().slots()};
}

Problem searchable_snapshot(Context& context, const Descriptor& descriptor) {
  context.terminal.status("preparing the tests");
  Problem problem = take_snapshot(descriptor, context.runner());
  if (const std::string obstacle = obstacle_to_search(problem); !obstacle.empty()) {
    throw InputError(fmt::format("inputs cannot be searched for problem {}: {}", problem.id, obstacle));
  }
  return problem;
}

Program compile_for(const Problem& problem, const Submission& submission, Runner& runner) {
  Program program = runner.compile(with_included(submission, problem.sources));
  if (!program.build) throw InputError(fmt::format("the program does not compile:\n{}", trim(program.log)));
  return program;
}

void print_example(Terminal& terminal, const Counterexample& example, bool has_answer) {
  if (!example.found) {
    terminal.line({{example.message, Style::caution}});
    return;
  }
  for (const auto& [title, text] : {std::pair{"Input", &example.input},
                                    {"Expected", &example.expected},
                                    {"Its output", &example.actual}}) {
    if (text == &example.expected && !has_answer) continue;
    terminal.line({{title, Style::strong}, {trim(*text).empty() ? " (nothing)" : "", Style::faint}});
    terminal.block(*text, 4);
  }
  if (example.verdict == Verdict::skipped) return;
  terminal.line({{fmt::format("{}  {}", code_of(example.verdict), words_for(example.verdict)),
                  style_of(example.verdict)}});
  terminal.block(example.message, 4);
}

}  // namespace grader
