#include "records/contest.h"

#include <algorithm>
#include <map>

#include "records/student_records.h"

namespace grader {

bool is_frozen(const ServedCourse& served, const Assignment& contest, Instant now) {
  const ScoreboardRules& rules = contest.schedule.scoreboard.value();
  const bool has_thawed =
      rules.thaw && now > rules.thaw && (!contest.schedule.closes || served.is_over(contest, now));
  return rules.freeze && now > rules.freeze && !has_thawed;
}

std::vector<ScoreboardRow> scoreboard_of(Store& store, const Course& course, const Assignment& contest,
                                         bool frozen) {
  const std::vector<StudentRecord> records = records_in(store, course, contest);
  const std::map<std::int64_t, Team> teams = teams_in(store, course.id, contest.id, std::nullopt);
  // By whether it is a team and by name, and then in the order in which they came.
  std::map<std::pair<bool, std::string>, std::map<std::pair<Instant, std::int64_t>, ContestAttempt>> entrants;
  const auto entrant = [](const std::string& team, const Member& student) {
    return std::pair(!team.empty(), team.empty() ? student.name : team);
  };
  for (const StudentRecord& record : records) {
    if (record.attempts.empty() && !record.student.has_left)
      entrants[entrant(record.team.name, record.student)];
    for (std::size_t i = 0; i < record.attempts.size(); ++i) {
      const StoredAttempt& stored = record.attempts[i];
      const JudgedAttempt& judged = record.standing.attempts[i];
      entrants[entrant(stored.team == 0 ? "" : teams.at(stored.team).name, record.student)][{
          stored.time, stored.id}] = {judged.problem, stored.time, stored.verdict, judged.share.value_or(0)};
    }
  }
  std::vector<ScoreboardRow> rows;
  for (const auto& [who, attempts] : entrants) {
    rows.push_back({who.second});
    for (const auto& [order, attempt] : attempts) rows.back().attempts.push_back(attempt);
  }
  std::ranges::stable_sort(rows, natural_less, &ScoreboardRow::name);
  rank_contest(rows, contest.policy, contest.schedule, frozen);
  return rows;
}

}  // namespace grader
