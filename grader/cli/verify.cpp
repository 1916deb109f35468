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
      const Terminal::Span mark =
          finding.passed ? Terminal::Span{"  ok    ", Style::good} : Terminal::Span{"  FAIL  ", Style::bad};
      terminal.line({finding.skipped ? Terminal::Span{"  skip  ", Style::caution} : mark,
                     {finding.subject + ": "},
                     {finding.detail, finding.passed ? Style::faint : Style::plain}});
      entry["checks"].push_back({{"subject", finding.subject},
                                 {"passed", finding.passed},
                                 {"skipped", finding.skipped},
                                 {"detail", finding.detail}});
      if (!finding.passed) status = std::max(status, finding.judge_error ? kGraderFailed : kNotAccepted);
    });
    entry["passed"] = status == kDone;
    return status;
  });
}

}  // namespace grader
