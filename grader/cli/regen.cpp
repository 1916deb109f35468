#include "author/regen.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/each_problem.h"

namespace grader {
namespace {

void print_plan(Terminal& terminal, const std::string& id, const RegenPlan& plan, bool written) {
  if (plan.up_to_date()) {
    terminal.line(
        {{id + ": ", Style::strong}, {count_of(plan.tests, "answer") + ", all current", Style::good}});
    return;
  }
  terminal.line({{id + ": ", Style::strong},
                 {fmt::format("{}; {} changed, {} new, {} removed", count_of(plan.tests, "answer"),
                              plan.changed.size(), plan.added.size(), plan.removed.size())},
                 {written ? "" : " (nothing written; run `grader regen`)", Style::caution}});
  for (const std::string& name : plan.changed) terminal.line("  changed  " + name);
  for (const std::string& name : plan.added) terminal.line("  new      " + name);
  for (const std::string& name : plan.removed) terminal.line("  removed  " + name);
  if (plan.manifest_outdated) terminal.line("  changed  the manifest");
}

}  // namespace

int run_regen(Context& context) {
  const bool write = !context.arguments.check;
  return for_each_problem(context, [&](const Descriptor& problem, Json& entry) {
    if (!problem.kit.reference && context.arguments.problems.empty()) {
      context.terminal.line(
          {{problem.id + ": ", Style::strong}, {"no reference solver, so its answers stay"}});
      return kDone;
    }
    context.terminal.status("making the answers of " + problem.id);
    const RegenPlan plan = plan_regen(problem, context.runner());
    if (write && !plan.changes.empty()) {
      require_writable(problem);
      update_folder(problem.testdata, plan.changes);
    }
    print_plan(context.terminal, problem.id, plan, write);
    entry["tests"] = plan.tests;
    entry["up_to_date"] = plan.up_to_date();
    entry["changed"] = plan.changed;
    entry["added"] = plan.added;
    entry["removed"] = plan.removed;
    return write || plan.up_to_date() ? kDone : kNotAccepted;
  });
}

}  // namespace grader
