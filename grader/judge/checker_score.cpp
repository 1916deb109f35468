#include "judge/checker_score.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace grader {

void apply_opinion(CheckerResult opinion, const Checking& checking, PartialScores rule, double worth,
                   TestResult& result) {
  result.verdict = opinion.accepted ? Verdict::accepted : Verdict::wrong_answer;
  result.message = std::move(opinion.message);
  if (opinion.student_message != "" || checking.has_staff_messages)
    result.student_message = std::move(opinion.student_message);

  if (!opinion.score && opinion.accepted && rule == PartialScores::required)
    throw std::runtime_error("the checker gave no score, in a group without a maximum");
  if (!opinion.score) return;
  const CheckerResult::Score& score = *opinion.score;
  const std::string who =
      checking.plugin.empty() ? "the checker" : "the checker plugin '" + checking.plugin + "'";
  if (rule == PartialScores::forbidden)
    throw std::runtime_error(who + " gave a score to a test that can only pass or fail");
  if (!opinion.accepted && !score.decides_verdict) {
    if (score.value != 0 && rule == PartialScores::up_to_worth)
      throw std::runtime_error(who + " gave a score to an output that it rejected");
    return;
  }
  const double out_of = score.scalable && checking.out_of ? *checking.out_of : score.out_of.value_or(worth);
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
