#include "judge/examiner.h"

#include <fmt/core.h>

#include "core/scoring.h"

namespace grader {

Examiner::Examiner(Runner& runner, const Problem& problem)
    : problem_(problem), worths_(test_worths(problem)) {
  const Checking& checking = problem.checking;
  if (checking.interactor) interactor_.emplace(runner, *checking.interactor, checking.limits, "interactor");
  if (!checking.plugin.empty()) checkers_.push_back(&runner.registry().checkers.at(checking.plugin));
  for (const JudgingProgram& program : checking.checkers)
    checkers_.push_back(&own_.emplace_back(runner, program, checking.limits, "checker"));
}

CheckResult Examiner::check(const CheckFiles& files, CheckResult so_far) const {
  for (const Checker* checker : checkers_) {
    if (!so_far.accepted || so_far.next_pass) break;
    CheckResult opinion = checker->check(files);
    if (opinion.accepted && !opinion.score) opinion.score = so_far.score;
    so_far = std::move(opinion);
  }
  return so_far;
}

void Examiner::record(CheckResult check, const TestCase& test, TestResult& result) const {
  result.verdict = check.accepted ? Verdict::accepted : Verdict::wrong_answer;
  result.message = std::move(check.message);
  if (check.student_message != "" || problem_.checking.has_staff_messages)
    result.student_message = std::move(check.student_message);
  const PartialScores rule = problem_.groups.at(test.group).partial_scores;
  if (!check.score && check.accepted && rule == PartialScores::required)
    throw std::runtime_error("the checker gave no score, in a group without a maximum");
  if (!check.score) return;

  const CheckResult::Score& score = *check.score;
  const std::string who = problem_.checking.plugin.empty()
                              ? "the checker"
                              : "the checker plugin '" + problem_.checking.plugin + "'";
  if (rule == PartialScores::forbidden)
    throw std::runtime_error(who + " gave a score to a test that can only pass or fail");
  if (!check.accepted && !score.decides_verdict) {
    if (score.value != 0 && rule == PartialScores::up_to_worth)
      throw std::runtime_error(who + " gave a score to an output that it rejected");
    return;
  }
  const bool rescaled = score.scalable && problem_.checking.out_of;
  const double out_of = rescaled ? *problem_.checking.out_of : score.out_of.value_or(worths_[test.group]);
  const double share = out_of == 0 ? 1 : score.value / out_of;
  const bool bounded = rule == PartialScores::up_to_worth || score.out_of;
  if (bounded && (share < 0 || share > 1 + 1e-6)) {
    throw std::runtime_error(
        fmt::format("{} gave the score {}, where full marks are {} ('out_of' in a problem.yaml changes that)",
                    who, score.value, format_number(out_of)));
  }
  if (score.decides_verdict && share >= 1) result.verdict = Verdict::accepted;
  result.share = bounded ? std::min(share, 1.0) : share;
}

}  // namespace grader
