#include "store/rejudges.h"

#include "store/submissions.h"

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

}  // namespace

std::int64_t start_rejudge(Store& store, const std::string& problem) {
  std::int64_t id = 0;
  const auto start = [&](Database& database) {
    for (const Strings& row :
         database.query("SELECT id FROM rejudges WHERE problem = ? AND state = 'open'", {problem}))
      discard(database, integer_in(row[0]));
    id = integer_in(database.query("INSERT INTO rejudges (problem, state) VALUES (?, 'open') RETURNING id",
                                   {problem})[0][0]);
    database.query(
        "INSERT INTO jobs (submission, user_id, problem, language, rejudge, turn) "
        "SELECT id, user_id, problem, language, ?, 0 FROM submissions WHERE problem = ? AND verdict <> ''",
        {id, problem});
    database.announce();
  };
  store.transaction(start, true);
  store.wake_workers();
  return id;
}

std::optional<Rejudge> find_rejudge(Store& store, std::int64_t id) {
  const Table rows = store.read(
      "SELECT problem, state, (SELECT count(*) FROM jobs WHERE rejudge = r.id), "
      "(SELECT count(*) FROM proposals WHERE rejudge = r.id) FROM rejudges r WHERE id = ?",
      {id});
  if (rows.empty()) return std::nullopt;
  Rejudge rejudge{id, rows[0][0], rows[0][1], integer_in(rows[0][2]), integer_in(rows[0][3])};
  for (const Strings& row :
       store.read("SELECT s.id, u.name, s.verdict, p.verdict, s.score, p.score FROM proposals p "
                  "JOIN submissions s ON s.id = p.submission JOIN users u ON u.id = s.user_id "
                  "WHERE p.rejudge = ? AND (s.verdict <> p.verdict OR s.score <> p.score) ORDER BY s.id",
                  {id})) {
    rejudge.changes.push_back(
        {integer_in(row[0]), row[1], row[2], row[3], score_in(row[4]), score_in(row[5])});
  }
  return rejudge;
}

std::vector<std::int64_t> open_rejudges(Store& store) {
  std::vector<std::int64_t> ids;
  for (const Strings& row : store.read("SELECT id FROM rejudges WHERE state = 'open' ORDER BY id"))
    ids.push_back(integer_in(row[0]));
  return ids;
}

bool apply_rejudge(Store& store, std::int64_t id) {
  bool applied = false;
  const auto apply = [&](Database& database) {
    applied = !database
                   .query(
                       "UPDATE rejudges SET state = 'applied' WHERE id = ? AND state = 'open' AND "
                       "NOT EXISTS (SELECT 1 FROM jobs WHERE rejudge = ?) RETURNING id",
                       {id, id})
                   .empty();
    if (!applied) return;
    database.query(
        "UPDATE results SET problem_version = p.problem_version, grade = p.grade FROM proposals p "
        "WHERE p.rejudge = ? AND p.submission = results.submission AND p.verdict <> 'JE'",
        {id});
    database.query(
        "UPDATE submissions SET verdict = p.verdict, score = p.score, max_score = p.max_score FROM proposals "
        "p "
        "WHERE p.rejudge = ? AND p.submission = submissions.id AND p.verdict <> 'JE'",
        {id});
    // The old results took their counterexamples along. One claim is spent, so that new submissions go first.
    database.query(
        "INSERT INTO explanations (submission, language, claims) SELECT s.id, s.language, 1 FROM proposals p "
        "JOIN submissions s ON s.id = p.submission "
        "WHERE p.rejudge = ? AND p.verdict NOT IN ('AC', 'CE', 'JE') ON CONFLICT (submission) DO NOTHING",
        {id});
    database.query("DELETE FROM proposals WHERE rejudge = ?", {id});
  };
  store.transaction(apply, true);
  return applied;
}

bool discard_rejudge(Store& store, std::int64_t id) {
  bool discarded = false;
  store.transaction([&](Database& database) { discarded = discard(database, id); }, true);
  return discarded;
}

}  // namespace grader
