#include "cli/commands.h"
#include "cli/searching.h"
#include "io/json.h"
#include "io/parallel.h"

namespace grader {

int run_counterexample(Context& context) {
  const Descriptor descriptor = context.catalog.find(context.arguments.problem);
  const Submission submission = context.chosen_submission();
  const SearchOptions options = search_options(context, std::chrono::seconds(10));
  const Problem problem = searchable_snapshot(context, descriptor);
  Runner& runner = context.runner();
  context.terminal.status("compiling");
  Program program;
  std::optional<Oracle> oracle;
  run_together({[&] { program = compile_for(problem, submission, runner); },
                [&] { oracle.emplace(runner, problem); }});
  const InputSource source(runner, problem.search);

  context.terminal.status("searching");
  const SearchOutcome outcome = search(*oracle, source, program, options);
  context.terminal.status("");
  const Counterexample example = shown(outcome);
  print_example(context.terminal, example);
  const bool only_at_size = !example.found && outcome.failure_at_size;
  if (only_at_size && !outcome.large_test.empty())
    context.terminal.line("It fails the test " + outcome.large_test + ".");
  if (!example.found && outcome.rejected > 2 * outcome.tried) {
    context.terminal.line(
        {{std::to_string(outcome.rejected) +
              " more were invalid or failed the reference. A closer 'input' description would search better.",
          Style::caution}});
  }
  if (!source.can_draw())
    context.terminal.line(
        {{"Only the tests were tried. With an 'input' description in problem.yaml, random inputs are too.",
          Style::faint}});
  Json json = example;
  json.update({{"only_at_size", only_at_size}, {"tried", outcome.tried}, {"seed", options.seed}});
  context.print_json(json);
  return example.found ? kNotAccepted : kDone;
}

}  // namespace grader
