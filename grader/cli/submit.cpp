#include "cli/commands.h"
#include "cli/context.h"
#include "cli/grade_printer.h"
#include "cli/own_input.h"
#include "cli/searching.h"
#include "course/report/report_folder.h"
#include "course/report/reporters.h"
#include "io/json.h"
#include "io/log.h"
#include "io/parallel.h"
#include "judge/snapshot.h"
#include "search/explainer.h"

namespace grader {

namespace {

std::string heading_of(const Descriptor& descriptor) {
  return descriptor.id + "  " + descriptor.title;
}

Grade judge_remotely(Context& context, const Descriptor& descriptor, const Submission& submission) {
  GradePrinter printer(context.terminal, heading_of(descriptor),
                       context.registry.languages.at(submission.language), {});
  Grade grade = context.client().judge(descriptor.id, submission, context.arguments.all,
                                       context.arguments.explain, printer.events());
  printer.print_summary(grade);
  return grade;
}

Grade judge_here(Context& context, const Descriptor& descriptor, const Submission& submission) {
  const SearchOptions searching = search_options(context, std::chrono::seconds(10));
  Runner& runner = context.runner();
  context.terminal.status("preparing the tests");
  hide_problem(descriptor, runner);
  Problem problem;
  std::optional<Program> compiled;
  // The compiler takes one core, so the tests are read meanwhile.
  run_together({[&] { problem = take_snapshot(descriptor, runner); },
                [&] { compiled = compile_ahead(runner, submission, descriptor.sources); }});
  GradePrinter printer(context.terminal, heading_of(descriptor),
                       context.registry.languages.at(submission.language), problem.tests);
  const JudgeOptions options{.run_all = context.arguments.all,
                             .threads = runner.sandbox().slots(),
                             .events = printer.events(),
                             .compiled = compiled};
  Grade grade = judge(runner, problem, submission, options).grade;
  printer.print_summary(grade);
  if (!context.arguments.explain) return grade;
  context.terminal.status("searching for a small input");
  grade.counterexample = Explainer(runner, problem).explain(submission, grade, searching, Reuse::builds);
  context.terminal.status("");
  if (const std::string obstacle = obstacle_to_search(problem); !obstacle.empty())
    log_warning("--explain does not work for this problem: " + obstacle);
  return grade;
}

}  // namespace

int run_submit(Context& context) {
  const Arguments& arguments = context.arguments;

  const Descriptor descriptor = arguments.server.empty() ? context.catalog.find(arguments.problem)
                                                         : context.client().problem(arguments.problem);
  const Submission submission = context.chosen_submission();
  if (!arguments.input.empty()) return run_on_input(context, descriptor, submission);
  const Strings reporters = context.chosen_reporters();
  if (reporters.empty() && !arguments.out.empty())
    throw InputError("--out needs --report, as in --report junit");
  std::optional<ReportFolder> out;
  if (!reporters.empty()) out.emplace(arguments.out.empty() ? "." : arguments.out);
  const Grade grade = arguments.server.empty() ? judge_here(context, descriptor, submission)
                                               : judge_remotely(context, descriptor, submission);
  if (grade.counterexample) {
    context.terminal.line(grade.counterexample->found ? "\nA small input on which it fails:" : "");
    print_example(context.terminal, *grade.counterexample);
  } else if (arguments.explain && grade.score && grade.first_failure() != nullptr) {
    context.terminal.line({{"This problem offers no small failing inputs.", Style::faint}});
  }
  if (out)
    out->publish(gradebook_of(grade, descriptor.title, submission.files[0].name), reporters, context.registry,
                 false);
  // Checked here, since turning a grade into JSON costs time for every test.
  if (arguments.json) context.print_json(grade);
  return exit_status_for(grade.verdict);
}

}  // namespace grader
