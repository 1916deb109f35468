#include "records/practice_standings.h"

#include <algorithm>
#include <map>
#include <string>

#include "course/grading/mark.h"
#include "course/model/policy.h"
#include "io/json.h"

namespace grader {
namespace {

Standings::Cell cell_of(const std::vector<const OutcomeCount*>& outcomes) {
  Standings::Cell cell;
  // A problem's maximum can change between attempts, and scores are shown as they were given. Where there is
  // no maximum, the highest score stands in.
  double weight = 0;
  for (const OutcomeCount* outcome : outcomes)
    weight = std::max({weight, outcome->max_score, outcome->score.value_or(0)});
  std::vector<JudgedAttempt> attempts;
  std::vector<std::optional<double>> scores;
  for (const OutcomeCount* outcome : outcomes) {
    cell.attempts += outcome->attempts;
    cell.is_waiting = cell.is_waiting || !outcome->verdict;
    if (!outcome->verdict) continue;
    attempts.push_back({.share = share_of(outcome->score, weight, *outcome->verdict)});
    scores.push_back(outcome->score);
  }
  const ProblemMark best = mark({.weights = {1}, .attempt = AttemptRule::best}, attempts).problems[0];
  if (best.attempt) cell.score = scores[*best.attempt];
  if (weight > 0 && cell.score >= weight) cell.is_waiting = false;
  return cell;
}

}  // namespace

Standings standings_of(std::vector<ProblemListing> problems, const std::vector<User>& users,
                       const std::vector<OutcomeCount>& outcomes) {
  std::map<std::int64_t, std::map<std::string, std::vector<const OutcomeCount*>>> by_user;
  for (const OutcomeCount& outcome : outcomes) by_user[outcome.user][outcome.problem].push_back(&outcome);
  Standings standings{.problems = std::move(problems)};
  for (const User& user : users) {
    if (user.staff) continue;
    Standings::Line& line = standings.lines.emplace_back(Standings::Line{user});
    for (const ProblemListing& problem : standings.problems)
      line.cells.push_back(cell_of(by_user[user.id][problem.id]));
  }
  return standings;
}

Json cell_json(const Standings::Cell& cell) {
  Json json{{"score", json_number(cell.score)}, {"attempts", cell.attempts}};
  if (cell.is_waiting) json["waiting"] = true;
  return json;
}

}  // namespace grader
