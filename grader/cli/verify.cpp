#include "author/verify.h"

#include "cli/commands.h"
#include "cli/each_problem.h"

namespace grader {

int run_verify(Context& context) {
  Terminal& terminal = context.terminal;
  return for_each_problem(context, [&](const Descriptor& problem, Json& entry) {
    terminal.line({{problem.id + "  " + problem.title, Style::strong}});
    terminal.status("verifying " + problem.id);
    ExitStatus status = kDone;
    entry["passed"] = false;
    entry["checks"] = Json::array();
    verify(problem, context.runner(), [&](const Finding& finding) {
      terminal.line({{finding.passed ? "  ok    " : "  FAIL  ", finding.passed ? Style::good : Style::bad},
                     {finding.subject + ": "},
                     {finding.detail, finding.passed ? Style::faint : Style::plain}});
      entry["checks"].push_back(
          {{"subject", finding.subject}, {"passed", finding.passed}, {"detail", finding.detail}});
      if (!finding.passed) status = std::max(status, finding.judge_error ? kGraderFailed : kNotAccepted);
    });
    entry["passed"] = status == kDone;
    return status;
  });
}

}  // namespace grader
