#include "course/batch.h"

#include "cli/batch_printer.h"
#include "cli/commands.h"
#include "cli/context.h"
#include "course/overrides.h"
#include "course/report/report_folder.h"
#include "course/report/reporters.h"
#include "io/text.h"

namespace grader {
namespace {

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

}  // namespace

int run_batch(Context& context) {
  const Arguments& arguments = context.arguments;
  Assignment assignment = load_assignment(arguments.problem, context.catalog, context.registry);
  apply_arguments(arguments, assignment.inputs);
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
  Runner& runner = context.runner();
  const sandbox::OwnedFolder scratch = runner.state().scratch_folder();
  Batch batch = grade_class(assignment,
                            {.download = arguments.submissions,
                             .out = out.path(),
                             .scratch = scratch.path(),
                             .run_all = arguments.all,
                             .fresh = arguments.fresh,
                             .progress = progress_printer(context.terminal)},
                            runner);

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
