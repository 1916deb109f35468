#include "store/rejudges.h"

#include <fmt/format.h>

#include "core/grade.h"
#include "io/json.h"
#include "store/courses.h"
#include "store/database.h"
#include "store/jobs.h"
#include "store/problems.h"

namespace grader {
namespace {

bool discard(Database& database, std::int64_t id) {
  if (database
          .query("UPDATE rejudges SET state = 'discarded' WHERE id = ? AND state = 'open' RETURNING id", {id})
          .empty())
    return false;
  database.query("DELETE FROM jobs WHERE rejudge = ?", {id});
  database.query("DELETE FROM proposals WHERE rejudge = ?", {id});
  return true;
}

void replace_results(Database& database, std::int64_t id) {
  // First, so that a search that is under way cannot write the old result back.
  database.query(
      "DELETE FROM jobs WHERE kind = ? AND submission IN (SELECT submission FROM proposals WHERE rejudge = ? "
      "AND verdict <> 'JE')",
      {number_of(JobKind::explain), id});
  database.query(
      "UPDATE results SET problem_version = p.problem_version, grade = p.grade FROM proposals p "
      "WHERE p.rejudge = ? AND p.submission = results.submission AND p.verdict <> 'JE'",
      {id});
  database.query(
      "UPDATE submissions SET verdict = p.verdict, score = p.score, max_score = p.max_score FROM proposals p "
      "WHERE p.rejudge = ? AND p.submission = submissions.id AND p.verdict <> 'JE'",
      {id});
  // A replaced result has lost its counterexample. New submissions have turn 0, and get theirs first.
  database.query(
      "INSERT INTO jobs (kind, submission, user_id, problem, language, rejudge, turn) "
      "SELECT ?, s.id, s.user_id, s.problem, " +
          what_worker_needs("s.language") +
          ", 0, 1 FROM proposals p JOIN submissions s ON s.id = "
          "p.submission "
          "WHERE p.rejudge = ? AND p.verdict NOT IN ('AC', 'CE', 'JE') ORDER BY s.id",
      {number_of(JobKind::explain), id});
  database.query("DELETE FROM proposals WHERE rejudge = ?", {id});
}

}  // namespace

std::int64_t start_rejudge(Store& store, const std::string& problem, const std::string& author,
                           bool replaces) {
  std::int64_t id = 0;
  const auto start = [&](Database& database) {
    for (const Row& row :
         database.query("SELECT id, author FROM rejudges WHERE problem = ? AND state = 'open'", {problem})) {
      if (!replaces) {
        throw RejudgeIsOpen(fmt::format(
            "rejudge {} of this problem{} is still open; apply it, discard it, or replace it",
            row.integer("id"), row.text("author").empty() ? "" : ", by " + row.text("author") + ","));
      }
      discard(database, row.integer("id"));
    }
    id = database
             .query(
                 "INSERT INTO rejudges (problem, state, author, problem_version) "
                 "SELECT id, 'open', ?, coalesce(version, '') FROM problems WHERE id = ? RETURNING id",
                 {author, problem})
             .at(0)
             .integer("id");
    // In this order, a judging that is just finishing either loses its claim or has a result by the next
    // step.
    database.query(
        "UPDATE jobs SET claims = claims + 1, worker = '', free_at = 0 WHERE kind = ? AND problem = ? AND "
        "claims > 0 "
        "AND problem_version <> (SELECT version FROM problems WHERE id = ?)",
        {number_of(JobKind::judge), problem, problem});
    database.query(
        "INSERT INTO jobs (kind, submission, user_id, problem, language, rejudge, turn) "
        "SELECT ?, id, user_id, problem, " +
            what_worker_needs("language") +
            ", ?, 0 FROM submissions WHERE problem = ? AND verdict <> '' "
            "ORDER BY id",
        {number_of(JobKind::rejudge), id, problem});
    database.announce();
  };
  store.transaction(start, true);
  store.wake_workers();
  return id;
}

std::optional<Rejudge> find_rejudge(Store& store, std::int64_t id) {
  const Rows rows = store.read(
      "SELECT problem, state, (SELECT count(*) FROM jobs WHERE rejudge = r.id) AS pending, "
      "(SELECT count(*) FROM proposals WHERE rejudge = r.id) AS judged, author, problem_version, "
      "(SELECT coalesce(version, '') FROM problems WHERE id = r.problem) AS latest FROM rejudges r WHERE id "
      "= ?",
      {id});
  if (rows.empty()) return std::nullopt;
  Rejudge rejudge{id,
                  rows[0].text("problem"),
                  rows[0].text("state"),
                  rows[0].text("author"),
                  rows[0].text("problem_version"),
                  rows[0].text("problem_version") != rows[0].text("latest"),
                  rows[0].integer("pending"),
                  rows[0].integer("judged")};
  for (const Row& row :
       store.read("SELECT s.id, u.name, s.verdict, p.verdict AS new_verdict, s.score, p.score AS new_score "
                  "FROM proposals p "
                  "JOIN submissions s ON s.id = p.submission JOIN users u ON u.id = s.user_id "
                  "WHERE p.rejudge = ? AND (s.verdict <> p.verdict OR s.score <> p.score) ORDER BY s.id",
                  {id})) {
    rejudge.changes.push_back({row.integer("id"), row.text("name"), row.text("verdict"),
                               row.text("new_verdict"), row.score("score"), row.score("new_score")});
  }
  return rejudge;
}

std::optional<Grade> proposed_grade(Store& store, std::int64_t rejudge, std::int64_t submission) {
  const Rows rows =
      store.read("SELECT grade FROM proposals WHERE rejudge = ? AND submission = ?", {rejudge, submission});
  return rows.empty() ? std::nullopt : std::optional(Json::parse(rows[0].text("grade")).get<Grade>());
}

std::vector<std::int64_t> open_rejudges(Store& store, const std::string& course) {
  std::vector<std::int64_t> ids;
  for (const Row& row : store.read("SELECT r.id FROM rejudges r JOIN placed_problems p ON p.id = r.problem "
                                   "WHERE state = 'open' AND course = ? ORDER BY r.id",
                                   {course}))
    ids.push_back(row.integer("id"));
  return ids;
}

bool apply_rejudge(Database& database, std::int64_t id) {
  const Rows rows = database.query(
      "UPDATE rejudges SET state = 'applied' WHERE id = ? AND state = 'open' "
      "AND NOT EXISTS (SELECT 1 FROM jobs WHERE rejudge = ?) "
      "AND problem_version = (SELECT p.version FROM placed_problems p WHERE p.id = rejudges.problem) "
      "RETURNING problem",
      {id, id});
  if (rows.empty()) return false;
  touch_course(database, stored_problem(database, rows[0].text("problem")).course);
  replace_results(database, id);
  return true;
}

bool discard_rejudge(Store& store, std::int64_t id) {
  bool discarded = false;
  store.transaction([&](Database& database) { discarded = discard(database, id); }, true);
  return discarded;
}

}  // namespace grader
