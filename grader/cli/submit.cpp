#include "cli/commands.h"
#include "cli/context.h"
#include "cli/grade_printer.h"
#include "course/report/report_folder.h"
#include "course/report/reporters.h"
#include "io/json.h"
#include "io/text.h"
#include "judge/snapshot.h"
#include "plugin/sources.h"

namespace grader {

namespace {

Grade judge_and_print(Context& context, const Descriptor& descriptor, const Submission& submission) {
  const bool remote = !context.arguments.server.empty();
  context.terminal.status("preparing the tests");
  const Problem problem = remote ? Problem() : take_snapshot(descriptor, context.runner());
  GradePrinter printer(context.terminal, descriptor.id + "  " + descriptor.title,
                       context.registry.languages.at(submission.language), problem.tests);
  Grade grade;
  if (remote) {
    grade = context.client().judge(descriptor.id, submission, context.arguments.all, printer.events());
  } else {
    const JudgeOptions options{.run_all = context.arguments.all,
                               .threads = context.runner().sandbox().slots(),
                               .events = printer.events()};
    grade = judge(context.runner(), problem, submission, options).grade;
  }
  printer.print_summary(grade);
  return grade;
}

}  // namespace

int run_submit(Context& context) {
  const Arguments& arguments = context.arguments;
  if (!arguments.encoding.empty()) require_known_encoding(arguments.encoding);
  const Descriptor descriptor = arguments.server.empty() ? context.catalog.find(arguments.problem)
                                                         : context.client().problem(arguments.problem);
  const Submission submission = read_submission({arguments.files.begin(), arguments.files.end()},
                                                {arguments.language, arguments.encoding}, context.registry);
  const Strings reporters = context.chosen_reporters();
  if (reporters.empty() && !arguments.out.empty())
    throw InputError("--out needs --report, as in --report junit");
  std::optional<ReportFolder> out;
  if (!reporters.empty()) out.emplace(arguments.out.empty() ? "." : arguments.out);
  const Grade grade = judge_and_print(context, descriptor, submission);
  if (out)
    out->publish(gradebook_of(grade, descriptor.title, submission.files[0].name), reporters, context.registry,
                 false);
  if (arguments.json) context.terminal.write(json_text(grade));

  if (grade.verdict == Verdict::judge_error) return kGraderFailed;
  return grade.verdict == Verdict::accepted ? kDone : kNotAccepted;
}

}  // namespace grader
