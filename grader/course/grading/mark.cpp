#include "course/grading/mark.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "io/time_zone.h"

namespace grader {
namespace {

struct Lateness {
  std::optional<bool> late;
  /// Absent if it depends on a time that nothing records.
  std::optional<double> penalty;
};

std::int64_t periods_started(Instant due, Instant time, Period period, const std::string& zone) {
  // A change of the clocks moves the count by one at most.
  std::int64_t count = std::max<std::int64_t>(1, (time - due) / period.length - 1);
  while (later_by(due, period, count, zone) < time) ++count;
  return count;
}

Lateness lateness_of(const JudgedAttempt& attempt, const Policy& policy, std::optional<Instant> extension) {
  if (!attempt.was_handed_in) return {std::nullopt, 0};
  const LatePolicy& rules = policy.late;
  const std::optional<Instant> due = extension ? extension : policy.deadline;
  if (due && attempt.time) {
    if (*attempt.time <= later_by(*due, rules.grace, 1, policy.time_zone)) return {false, 0};
    const std::int64_t periods =
        rules.period ? periods_started(*due, *attempt.time, *rules.period, policy.time_zone) : 1;
    return {true, std::min(rules.max_penalty, rules.penalty * static_cast<double>(periods))};
  }
  // A late mark says only that the common deadline was missed, not by how much.
  const bool marked = attempt.marked_late.value_or(false);
  const std::optional<bool> late =
      marked && (extension || rules.grace.length.count() > 0) ? std::nullopt : attempt.marked_late;
  if (rules.penalty == 0 || late == false) return {late, 0};
  const bool same_for_any_delay = !rules.period || rules.penalty >= rules.max_penalty;
  if (late && same_for_any_delay) return {late, std::min(rules.max_penalty, rules.penalty)};
  return {late, std::nullopt};
}

ProblemMark mark_attempt(std::size_t index, const JudgedAttempt& attempt, const Policy& policy,
                         const Decision& decision) {
  const Lateness lateness = lateness_of(attempt, policy, decision.extension);
  ProblemMark result{.attempt = index,
                     .late = lateness.late,
                     .penalty = decision.waive_late ? 0 : lateness.penalty,
                     .score = std::nullopt};
  if (attempt.share) result.earned = *attempt.share * policy.weights.at(attempt.problem);
  if (result.earned && (result.penalty || result.earned == 0))
    result.score = *result.earned * (1 - result.penalty.value_or(0));
  return result;
}

/// While one attempt's score is unknown, so is the best, unless another is perfect. The later one wins a tie.
bool beats(const ProblemMark& later, const ProblemMark& earlier, double weight) {
  const auto rank = [&](const ProblemMark& each) {
    return each.score ? std::pair(*each.score >= weight ? 2 : 0, *each.score) : std::pair(1, 0.0);
  };
  return rank(later) >= rank(earlier);
}

ProblemMark mark_problem(std::size_t problem, const std::vector<JudgedAttempt>& attempts,
                         const Policy& policy, const Decision& decision) {
  const auto count = static_cast<std::size_t>(std::ranges::count(attempts, problem, &JudgedAttempt::problem));
  ProblemMark best;
  for (std::size_t i = 0, position = 0; i < attempts.size(); ++i) {
    if (attempts[i].problem != problem || !may_count(policy.attempt, position++, count)) continue;
    const ProblemMark each = mark_attempt(i, attempts[i], policy, decision);
    if (!best.attempt || beats(each, best, policy.weights[problem])) best = each;
  }
  if (decision.scores.contains(problem)) best.score = decision.scores.at(problem);
  return best;
}

}  // namespace

Mark mark(const Policy& policy, const std::vector<JudgedAttempt>& attempts, const Decision& decision) {
  Mark result{.total = 0};
  for (std::size_t problem = 0; problem < policy.weights.size(); ++problem) {
    const ProblemMark& part = result.problems.emplace_back(mark_problem(problem, attempts, policy, decision));
    result.total = result.total && part.score ? std::optional(*result.total + *part.score) : std::nullopt;
    if (part.late) result.late = *part.late || result.late.value_or(false);
  }
  for (std::size_t part = 0; part < policy.rubric.size(); ++part) {
    std::optional<double>& score = result.rubric.emplace_back();
    if (attempts.empty()) score = 0;
    if (decision.rubric.contains(part)) score = decision.rubric.at(part);
    result.total = result.total && score ? std::optional(*result.total + *score) : std::nullopt;
  }
  if (decision.total || decision.excused) result.total = decision.total;
  return result;
}

double known_points(const Mark& marked) {
  double sum = 0;
  for (const ProblemMark& problem : marked.problems) sum += problem.score.value_or(0);
  return sum;
}

bool may_count(AttemptRule rule, std::size_t position, std::size_t count) {
  return rule == AttemptRule::best || position == (rule == AttemptRule::first ? 0 : count - 1);
}

std::optional<double> share_of(std::optional<double> score, double max_score, Verdict verdict) {
  if (!score) return std::nullopt;
  if (max_score > 0) return *score / max_score;
  return verdict == Verdict::accepted ? 1 : 0;
}

}  // namespace grader
