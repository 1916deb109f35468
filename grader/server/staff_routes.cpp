#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "io/csv.h"
#include "io/files.h"
#include "io/json.h"
#include "records/attempt_export.h"
#include "records/practice_standings.h"
#include "server/call.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/problems.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {
namespace {

/// Problems that have closed come last, so that their scores do not vanish with a folder's name.
Standings current_standings(Store& store) {
  std::vector<ProblemListing> problems = listed_problems(store);
  for (ProblemListing& closed : closed_problems(store)) {
    Json summary = Json::parse(closed.summary);
    summary["closed"] = true;
    problems.push_back({closed.id, summary.dump()});
  }
  return standings_of(std::move(problems), list_users(store), count_by_outcome(store));
}

std::string cell_text(const Standings::Cell& cell) {
  if (cell.is_waiting) return cell.score ? format_number(*cell.score) + " (waiting)" : "waiting";
  if (cell.score) return format_number(*cell.score);
  return cell.attempts > 0 ? "JE" : "";
}

}  // namespace

Response get_standings(const Call& call) {
  const Standings standings = current_standings(call.service.store);
  Json json{{"problems", Json::array()}, {"students", Json::array()}};
  for (const ProblemListing& problem : standings.problems)
    json["problems"].push_back(Json::parse(problem.summary));
  for (const auto& [student, cells] : standings.lines) {
    Json best = Json::array();
    for (const Standings::Cell& cell : cells) best.push_back(cell_json(cell));
    json["students"].push_back(
        {{"name", student.name}, {"full_name", student.full_name}, {"best", std::move(best)}});
  }
  return json_reply(json);
}

Response get_standings_csv(const Call& call) {
  const Standings standings = current_standings(call.service.store);
  Strings header{"id", "name"};
  for (const ProblemListing& problem : standings.problems)
    header.push_back(problem.id + (Json::parse(problem.summary).contains("closed") ? " (closed)" : ""));
  std::string text = std::string(kByteOrderMark) + csv_row(header);
  for (const auto& [student, cells] : standings.lines) {
    Strings row{student.name, student.full_name};
    for (const Standings::Cell& cell : cells) row.push_back(cell_text(cell));
    text += csv_row(row);
  }
  return as_download({200, "text/csv; charset=utf-8", text}, "standings.csv");
}

Response get_export(const Call& call) {
  Store& store = call.service.store;
  const TemporaryFile draft(call.service.scratch.name());
  if (call.scope.is_practice()) {
    export_practice(store, call.optional_parameter("problem"), draft.path());
  } else {
    export_assignment(store, call.scope.course(), *call.scope.assignment, draft.path());
  }
  Response response{.content_type = "application/zip", .file = call.service.scratch.name()};
  fs::rename(draft.path(), response.file);
  return as_download(response, "attempts.zip");
}

}  // namespace grader
