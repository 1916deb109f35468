#include "author/regen.h"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "author/folder_update.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/each_problem.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "core/strings.h"
#include "io/json.h"
#include "problem/descriptor.h"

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

class Regen : public Command {
 public:
  std::vector<Option> options() override {
    return {problems_argument(problems_),
            {"--check", &check_, "Write nothing; exit 1 if anything is out of date"}};
  }
  int run(Context& context) override;

 private:
  Strings problems_;
  bool check_ = false;
};

int Regen::run(Context& context) {
  const bool write = !check_;
  return for_each_problem(context, problems_, [&](const Descriptor& problem, Json& entry) {
    if (!problem.search.reference && problems_.empty()) {
      context.terminal.line(
          {{problem.id + ": ", Style::strong}, {"no reference solver, so its answers stay"}});
      return kDone;
    }
    context.terminal.status("making the answers of " + problem.id);
    const RegenPlan plan = plan_regen(problem, context.tools());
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

const Bundled<CommandEntry> kRegen({"regen", 30, "Rebuild the expected outputs from the reference solver",
                                    make_command<Regen>});

}  // namespace

}  // namespace grader
