// A leaderboard ranks each student's latest submission by the values that an autograder reports.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "core/grade.h"
#include "io/json.h"
#include "server/call.h"
#include "server/course_scope.h"
#include "server/routes.h"
#include "store/members.h"
#include "store/submissions.h"

namespace grader {
namespace {

struct LeaderboardRow {
  SubmissionRecord record;
  std::vector<LeaderboardValue> values;
};

/// Less is better. A text, such as "***", ranks by its length.
double rank_of(const LeaderboardRow& row, const LeaderboardValue& column) {
  const auto value = std::ranges::find(row.values, column.name, &LeaderboardValue::name);
  if (value == row.values.end()) return std::numeric_limits<double>::infinity();
  return (column.lowest_wins ? 1 : -1) * value->number.value_or(static_cast<double>(value->text.size()));
}

std::vector<LeaderboardRow> latest_rows(const Call& call) {
  Store& store = call.service.store;
  std::set<std::string> waiting;
  for (const Member& member : list_members(store, call.scope.course().id)) {
    if (member.role == Role::student && !member.has_left) waiting.insert(member.name);
  }
  std::vector<LeaderboardRow> rows;
  for (const SubmissionRecord& record : list_submissions(
           store, {.limit = 100'000, .problems = Strings{problem_in_scope(call, call.path.at("id")).id}})) {
    if (!record.score || waiting.erase(record.user) == 0) continue;
    const std::optional<AutograderReport> report =
        stored_grade(store, record.id, true).value_or(Grade()).report;
    if (report && !report->leaderboard.empty()) rows.push_back({record, report->leaderboard});
  }
  return rows;
}

}  // namespace

Response get_leaderboard(const Call& call) {
  const bool is_staff = call.may(Action::read_class);
  const bool is_in_exam =
      call.scope.assignment->schedule.withholds_results && !call.may(Action::read_results);
  std::vector<LeaderboardRow> rows = is_in_exam ? std::vector<LeaderboardRow>() : latest_rows(call);
  Json reply{{"columns", Json::array()}, {"rows", Json::array()}};
  if (rows.empty()) return json_reply(reply);
  const std::vector<LeaderboardValue> columns = rows[0].values;
  std::ranges::sort(rows, {}, [&](const LeaderboardRow& row) {
    return std::pair(rank_of(row, columns[0]), row.record.id);
  });
  for (const LeaderboardValue& column : columns) reply["columns"].push_back(column.name);
  for (const LeaderboardRow& row : rows) {
    const bool is_own = row.record.user == call.user.name;
    Json& json = reply["rows"].emplace_back(
        Json{{"user", is_staff || is_own ? Json(row.record.user) : Json()}, {"values", Json::array()}});
    for (const LeaderboardValue& column : columns) {
      const auto value = std::ranges::find(row.values, column.name, &LeaderboardValue::name);
      json["values"].push_back(value == row.values.end() ? Json()
                               : value->number           ? Json(*value->number)
                                                         : Json(value->text));
    }
  }
  return json_reply(reply);
}

}  // namespace grader
