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

int run_submit(Context& context) {
  const Arguments& arguments = context.arguments;
  if (!arguments.encoding.empty()) require_known_encoding(arguments.encoding);
  const Descriptor descriptor = context.catalog.find(arguments.problem);
  const Submission submission = read_submission({arguments.files.begin(), arguments.files.end()},
                                                {arguments.language, arguments.encoding}, context.registry);
  const Strings reporters = context.chosen_reporters();
  if (reporters.empty() && !arguments.out.empty())
    throw InputError("--out needs --report, as in --report junit");
  std::optional<ReportFolder> out;
  if (!reporters.empty()) out.emplace(arguments.out.empty() ? "." : arguments.out);
  context.terminal.status("preparing the tests");
  Runner& runner = context.runner();
  const Problem problem = take_snapshot(descriptor, runner);

  GradePrinter printer(context.terminal, problem, context.registry.languages.at(submission.language));
  const JudgeOptions options{
      .run_all = arguments.all, .threads = runner.sandbox().slots(), .events = printer.events()};
  const Grade grade = judge(runner, problem, submission, options).grade;
  printer.print_summary(grade);
  if (out)
    out->publish(gradebook_of(grade, problem.title, submission.files[0].name), reporters, context.registry,
                 false);
  if (arguments.json) context.terminal.write(json_text(grade));

  if (grade.verdict == Verdict::judge_error) return kGraderFailed;
  return grade.verdict == Verdict::accepted ? kDone : kNotAccepted;
}

}  // namespace grader
