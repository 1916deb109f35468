#include "store/submissions.h"

#include "io/json.h"

namespace grader {
namespace {

/// Each submission moves `paid_until` on by one interval; a student may run a burst ahead of the clock.
/// It lives in the database, so that it holds across daemons and restarts.
bool pay_for_submission(Database& database, const User& user, const RateLimit& limit) {
  const std::int64_t interval = limit.interval.count();
  return !database
              .query(
                  "UPDATE users SET paid_until = ? + CASE WHEN paid_until > {now} THEN paid_until ELSE {now} "
                  "END "
                  "WHERE id = ? AND paid_until <= {now} + ? RETURNING id",
                  {interval, user.id, interval * (limit.burst - 1)})
              .empty();
}

/// Jobs run in order of turn. A user's next job is one turn after their last, and a user with none joins
/// the turn now being served, so a flood delays others by at most one job each.
std::int64_t next_turn(Database& database, const User& user) {
  const std::string own =
      database.query("SELECT max(turn) FROM jobs WHERE user_id = ? AND rejudge = 0", {user.id})[0][0];
  // The turn of a running job says more than the earliest waiting one, which no worker may be able to take.
  const std::string served = database.query(
      "SELECT coalesce((SELECT max(turn) FROM jobs WHERE rejudge = 0 AND claims > 0), "
      "(SELECT min(turn) FROM jobs WHERE rejudge = 0))")[0][0];
  return std::max(own.empty() ? 0 : integer_in(own) + 1, integer_in(served));
}

}  // namespace

std::optional<double> score_in(const std::string& cell) {
  const std::optional<double> score = parse_number(cell);
  return score >= 0 ? score : std::nullopt;
}

std::optional<std::int64_t> add_submission(Store& store, const User& user, const std::string& problem,
                                           const Submission& submission, bool run_all,
                                           const RateLimit& limit) {
  std::optional<std::int64_t> id;
  store.transaction([&](Database& database) {
    if (!user.staff && !pay_for_submission(database, user, limit)) return;
    id =
        integer_in(database.query("INSERT INTO submissions (user_id, problem, language, run_all, "
                                  "submitted_at) VALUES (?, ?, ?, ?, {now}) RETURNING id",
                                  {user.id, problem, submission.language, std::int64_t{run_all}})[0][0]);
    for (const SourceFile& file : submission.files)
      database.query("INSERT INTO sources VALUES (?, ?, ?)", {*id, file.name, Bytes{file.text}});
    database.query(
        "INSERT INTO jobs (submission, user_id, problem, language, rejudge, turn) VALUES (?, ?, ?, ?, 0, ?)",
        {*id, user.id, problem, submission.language, next_turn(database, user)});
    database.announce();
  });
  if (id) store.wake_workers();
  return id;
}

std::vector<SubmissionRecord> list_submissions(Store& store, const SubmissionFilter& filter) {
  std::string sql =
      "SELECT s.id, (SELECT name FROM users WHERE id = s.user_id), s.problem, s.language, s.submitted_at, "
      "s.verdict, s.score, s.max_score, "
      "(SELECT 1 FROM jobs WHERE submission = s.id AND rejudge = 0 AND worker <> '' AND free_at > {now}) "
      "FROM submissions s WHERE 1 = 1";
  Values values;
  const auto require = [&](const char* condition, Values::value_type value) {
    sql.append(" AND ").append(condition);
    values.push_back(std::move(value));
  };
  if (filter.id) require("s.id = ?", *filter.id);
  if (filter.before) require("s.id < ?", *filter.before);
  if (!filter.user.empty()) require("s.user_id = (SELECT id FROM users WHERE name = ?)", filter.user);
  // A user has few submissions, so their index is the one to use; || hides the others from the planner.
  if (!filter.problem.empty())
    require(filter.user.empty() ? "s.problem = ?" : "s.problem || '' = ?", filter.problem);
  if (!filter.verdict.empty())
    require(filter.user.empty() ? "s.verdict = ?" : "s.verdict || '' = ?", filter.verdict);
  if (filter.students_only) require("(SELECT staff FROM users WHERE id = s.user_id) = ?", std::int64_t{0});
  values.emplace_back(filter.limit);

  std::vector<SubmissionRecord> records;
  for (const Strings& row : store.read(sql + " ORDER BY s.id DESC LIMIT ?", values)) {
    const char* unfinished = row[8].empty() ? "queued" : "running";
    records.push_back(
        {integer_in(row[0]), row[1], row[2], row[3], Instant(std::chrono::seconds(integer_in(row[4]) / 1000)),
         row[5].empty() ? unfinished : "done", row[5], score_in(row[6]), score_in(row[7]).value_or(0)});
  }
  return records;
}

Submission stored_submission(Store& store, std::int64_t id) {
  Submission submission;
  for (Strings& row :
       store.read("SELECT language, name, data FROM submissions JOIN sources ON submission = id WHERE id = ?",
                  {id})) {
    submission.language = row[0];
    submission.files.push_back({row[1], std::move(row[2])});
  }
  std::ranges::sort(submission.files, {}, &SourceFile::name);
  return submission;
}

std::optional<Grade> stored_grade(Store& store, std::int64_t id, bool done) {
  const Table rows = store.read(done ? "SELECT grade FROM results WHERE submission = ?"
                                     : "SELECT progress FROM jobs WHERE submission = ? AND rejudge = 0",
                                {id});
  if (rows.empty() || rows[0][0].empty()) return std::nullopt;
  return Json::parse(rows[0][0]).get<Grade>();
}

std::vector<BestScore> best_scores(Store& store) {
  std::vector<BestScore> scores;
  const Table rows = store.read(
      "SELECT u.name, s.problem, CASE WHEN count(*) FILTER (WHERE s.verdict = 'JE') > 0 AND max(s.score) < "
      "max(s.max_score) "
      "THEN -1 ELSE max(s.score) END, count(*) FROM submissions s JOIN users u ON u.id = s.user_id GROUP BY "
      "u.name, s.problem");
  for (const Strings& row : rows) {
    scores.push_back({row[0], row[1], score_in(row[2]), integer_in(row[3])});
  }
  return scores;
}

std::map<std::string, std::int64_t> count_by_verdict(Store& store) {
  std::map<std::string, std::int64_t> counts;
  for (const Strings& row :
       store.read("SELECT verdict, count(*) FROM submissions WHERE verdict <> '' GROUP BY verdict"))
    counts[row[0]] = integer_in(row[1]);
  return counts;
}

}  // namespace grader
