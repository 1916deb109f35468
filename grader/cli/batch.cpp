#include "course/batch.h"

#include <deque>

#include "cli/batch_printer.h"
#include "cli/commands.h"
#include "cli/context.h"
#include "course/overrides.h"
#include "course/report/report_folder.h"
#include "course/report/reporters.h"
#include "io/text.h"
#include "judge/snapshot.h"
#include "search/explainer.h"

namespace grader {
namespace {

/// Submissions kept waiting on a daemon, unless --jobs says otherwise.
constexpr int kRemoteJobs = 16;
/// For each failing program.
constexpr std::chrono::seconds kExplanationBudget(4);
constexpr const char* kOverridesName = "overrides.yaml";

/// The command line wins over the assignment's file.
void apply_arguments(const Arguments& arguments, BatchInputs& inputs) {
  const auto prefer = [](const std::string& given, auto& setting) {
    if (!given.empty()) setting = given;
  };
  prefer(arguments.from, inputs.from);
  prefer(arguments.encoding, inputs.encoding);
  prefer(arguments.roster, inputs.roster);
  prefer(arguments.times, inputs.times);
  prefer(arguments.worksheet, inputs.worksheet);
  prefer(arguments.overrides, inputs.overrides);
  if (!inputs.encoding.empty()) require_known_encoding(inputs.encoding);
}

Strings choose_reporters(const Context& context) {
  Strings names = context.chosen_reporters();
  if (names.empty()) return context.registry.reporters.names();
  if (!contains(names, "json")) names.emplace_back("json");  // the next run compares with it
  return names;
}

/// Judges and explains in this process.
class LocalJudge {
 public:
  LocalJudge(Context& context, const Assignment& assignment, std::size_t programs)
      : runner_(context.runner()),
        options_{.run_all = context.arguments.all,
                 .threads = std::max(1, runner_.sandbox().slots() / std::max(1, static_cast<int>(programs))),
                 .reuse = context.arguments.fresh ? Reuse::nothing : Reuse::results} {
    runner_.hide(context.arguments.submissions);
    runner_.hide(context.arguments.out);
    for (const AssignedProblem& problem : assignment.problems)
      explainers_.emplace_back(runner_, problems_.emplace_back(take_snapshot(problem.descriptor, runner_)));
  }

  Judgement judge_and_explain(std::size_t problem, const Submission& submission) {
    Judgement judgement = judge(runner_, problems_[problem], submission, options_);
    judgement.grade.counterexample = explainers_[problem].explain(
        submission, judgement.grade, {.budget = kExplanationBudget, .threads = options_.threads},
        options_.reuse);
    return judgement;
  }

  std::string try_examples(std::size_t problem, const Submission& submission,
                           const std::vector<Counterexample>& examples) {
    return explainers_[problem].verdicts_on(submission, examples, Reuse::results);
  }

 private:
  Runner& runner_;
  JudgeOptions options_;
  std::deque<Problem> problems_;
  std::deque<Explainer> explainers_;
};

JudgeFunction remote_judge(const Context& context, const Assignment& assignment) {
  return [&context, &assignment, client = context.client()](std::size_t index, const Submission& submission) {
    const AssignedProblem& problem = assignment.problems[index];
    Judgement judgement;
    try {
      judgement.grade = client.judge(problem.descriptor.id, submission, context.arguments.all,
                                     problem.descriptor.kit.explain, {});
    } catch (const std::exception& error) {
      judgement.grade = {.problem = problem.descriptor.id,
                         .language = submission.language,
                         .message = printable(error.what())};
    }
    for (TestResult& test : judgement.grade.tests) {
      if (problem.sets_visible) test.visible = matches_any(problem.descriptor.visible, test.name);
      if (test.verdict != Verdict::skipped) ++judgement.tests_run;
    }
    return judgement;
  };
}

}  // namespace

int run_batch(Context& context) {
  const Arguments& arguments = context.arguments;
  const bool remote = !arguments.server.empty();
  if (remote && !context.client().is_staff())
    throw InputError("grading a class on a daemon needs a staff token");
  const auto find_problem = [&](const std::string& name, const fs::path& base) {
    return remote ? context.client().problem(name) : context.catalog.find(name, base);
  };
  Assignment assignment = load_assignment(arguments.problem, find_problem, context.registry);
  apply_arguments(arguments, assignment.inputs);
  for (AssignedProblem& problem : assignment.problems)
    problem.descriptor.kit.explain &= !arguments.no_explain;
  const Strings reporters = choose_reporters(context);
  if (!fs::exists(arguments.submissions))
    throw InputError(arguments.submissions + ": no such file or directory");
  const ReportFolder out(arguments.out);
  if (fs::equivalent(out.path(), arguments.submissions))
    throw InputError("--out must be another folder than the submissions");

  // Decisions kept with the reports need no option, so that none can be forgotten on a later run.
  const fs::path usual_overrides = out.path() / kOverridesName;
  const bool has_own_overrides = !assignment.inputs.overrides.empty();
  if (!has_own_overrides && fs::exists(usual_overrides)) assignment.inputs.overrides = usual_overrides;

  context.terminal.status("reading the submissions");
  const sandbox::OwnedFolder scratch = context.state().scratch_folder();
  const int remote_jobs = arguments.jobs > 0 ? arguments.jobs : kRemoteJobs;
  std::optional<LocalJudge> local;
  BatchOptions options{.download = arguments.submissions,
                       .out = out.path(),
                       .scratch = scratch.path(),
                       .prepare_judge = [&](std::size_t programs) -> JudgeFunction {
                         if (remote) return remote_judge(context, assignment);
                         return std::bind_front(&LocalJudge::judge_and_explain,
                                                &local.emplace(context, assignment, programs));
                       },
                       .threads = remote ? remote_jobs : context.runner().sandbox().slots(),
                       .progress = progress_printer(context.terminal)};
  if (!remote) options.try_examples = [&](auto&&... given) { return local->try_examples(given...); };
  Batch batch = grade_class(assignment, options, context.registry);

  context.terminal.status("writing the reports");
  batch.book.changes = changes_since(out.path(), batch.book);
  const Strings written = out.publish(batch.book, reporters, context.registry, true);
  if (assignment.inputs.overrides.empty() && !fs::exists(usual_overrides))
    write_file(usual_overrides, overrides_template());
  context.terminal.status("");

  const fs::path shown_overrides =
      has_own_overrides ? assignment.inputs.overrides : fs::path(arguments.out) / kOverridesName;
  print_batch(context.terminal, batch, shown_overrides);
  context.terminal.line({{"Wrote to " + arguments.out + ": ", Style::strong}, {join(written, " ")}});
  if (arguments.json) context.terminal.write_file(out.path() / "grades.json");
  const bool failed = std::ranges::count(batch.book.students, Standing::judge_error, &Student::standing) > 0;
  return failed ? kGraderFailed : kDone;
}

}  // namespace grader
