#include "course/grading/scoreboard.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <tuple>
#include <vector>

#include "core/verdict.h"
#include "course/model/policy.h"

namespace grader {

namespace {

/// Returns the minute of its last gain.
std::int64_t fill_row(ScoreboardRow& row, const Policy& policy, const Schedule& schedule, bool is_frozen) {
  const ScoreboardRules& rules = schedule.scoreboard.value();
  const bool is_icpc = rules.kind == ScoreboardRules::Kind::icpc;
  row.cells.assign(policy.weights.size(), {});
  for (const ContestAttempt& attempt : row.attempts) {
    ScoreboardRow::Cell& cell = row.cells.at(attempt.problem);
    const double full = is_icpc ? 1 : policy.weights[attempt.problem];
    if (cell.minute && cell.score >= full) continue;
    if (!attempt.verdict || attempt.verdict == Verdict::judge_error ||
        (is_frozen && attempt.time > rules.freeze)) {
      ++cell.pending;
    } else if (attempt.verdict != Verdict::compile_error) {
      ++cell.attempts;
      const double earned = is_icpc ? (attempt.verdict == Verdict::accepted ? 1 : 0) : attempt.share * full;
      if (earned <= cell.score) continue;
      cell.score = earned;
      cell.minute = std::chrono::floor<std::chrono::minutes>(attempt.time - schedule.opens.value()).count();
    }
  }
  std::int64_t last_gain = 0;
  for (const ScoreboardRow::Cell& cell : row.cells) {
    if (!cell.minute) continue;
    row.score += cell.score;
    last_gain = std::max(last_gain, *cell.minute);
    row.minutes =
        is_icpc ? row.minutes + *cell.minute + rules.penalty.count() * (cell.attempts - 1) : last_gain;
  }
  return last_gain;
}

}  // namespace

void rank_contest(std::vector<ScoreboardRow>& rows, const Policy& policy, const Schedule& schedule,
                  bool is_frozen) {
  using Key = std::tuple<double, std::int64_t, std::int64_t>;
  std::multimap<Key, ScoreboardRow> ordered;
  for (ScoreboardRow& row : rows) {
    const std::int64_t last_gain = fill_row(row, policy, schedule, is_frozen);
    const Key key(-row.score, row.minutes, last_gain);
    ordered.emplace(key, std::move(row));
  }
  rows.clear();
  const Key* previous = nullptr;
  for (auto& [key, row] : ordered) {
    row.rank = previous != nullptr && *previous == key ? rows.back().rank : std::ssize(rows) + 1;
    rows.push_back(std::move(row));
    previous = &key;
  }
}

}  // namespace grader
