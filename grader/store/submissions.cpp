#include "store/submissions.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/strings.h"
#include "io/json.h"
#include "store/jobs.h"
#include "store/problem_key.h"

namespace grader {
namespace {

/// A statement that waited for a row still has the time at which it began.
constexpr std::int64_t kClockSlackMs = 2000;

/// The generic cell rate algorithm. The column holds the time at which the user will have a whole burst
/// again, and each submission moves it on by one interval. It is in the database so that the limit holds
/// across daemons and restarts. A time further off than a burst can take it means that the clock went back.
bool take_from_rate_limit(Database& database, const User& user, const RateLimit& limit) {
  const std::int64_t interval = limit.interval.count();
  const std::int64_t burst = interval * limit.burst;
  return !database
              .query(
                  "UPDATE users SET burst_refilled_at = ? + "
                  "CASE WHEN burst_refilled_at - {now} BETWEEN 0 AND ? THEN burst_refilled_at ELSE {now} END "
                  "WHERE id = ? AND burst_refilled_at - {now} NOT BETWEEN ? AND ? RETURNING id",
                  {interval, burst + kClockSlackMs, user.id, burst - interval + 1, burst + kClockSlackMs})
              .empty();
}

/// An SQL condition on submissions.
std::string is_by_any_of(const Strings& names, Values& values) {
  return "user_id IN (SELECT id FROM users WHERE name IN " + sql_list(names, values) + ")";
}

void require_attempt_left(Database& database, const std::string& problem, const Admission& admission) {
  Values values{problem};
  const std::string team = is_by_any_of(admission.team, values);
  if (database
          .query("SELECT count(*) FROM submissions WHERE problem = ? AND verdict <> 'JE' AND " + team,
                 values)[0]
          .integer(0) >= admission.max_attempts)
    throw NoAttemptsLeft("no attempts are left; the limit is " + std::to_string(admission.max_attempts));
}

}  // namespace

std::chrono::sys_time<Milliseconds> store_time(Store& store) {
  return std::chrono::sys_time<Milliseconds>(Milliseconds(store.read("SELECT {now}")[0].integer(0)));
}

std::vector<StoredAttempt> attempts_at(Store& store, const std::string& problem,
                                       const std::optional<Strings>& users) {
  Values values{problem};
  const std::string whose = users ? " AND " + is_by_any_of(*users, values) : "";
  std::vector<StoredAttempt> attempts;
  for (const Row& row : store.read(
           "SELECT id, user_id, submitted_at, verdict, score, max_score FROM submissions WHERE problem = ?" +
               whose,
           values))
    attempts.push_back({row.integer(0), row.integer(1), instant_in(row, 2), verdict_from_code(row.text(3)),
                        score_in(row, 4), row.real(5)});
  return attempts;
}

std::optional<double> score_in(const Row& row, std::size_t column) {
  return row.real(column) >= 0 ? std::optional(row.real(column)) : std::nullopt;
}

std::optional<std::int64_t> add_submission(Store& store, const User& user, const std::string& problem,
                                           const Submission& submission, bool run_all, const RateLimit& limit,
                                           const Admission& admission) {
  std::optional<std::int64_t> id;
  const auto add = [&](Database& database) {
    id.reset();
    if (admission.max_attempts > 0) require_attempt_left(database, problem, admission);
    if (!user.staff && !take_from_rate_limit(database, user, limit)) return;
    const Milliseconds received = admission.received.value_or(Instant()).time_since_epoch();
    id = database
             .query(
                 "INSERT INTO submissions (user_id, problem, language, run_all, submitted_at) "
                 "VALUES (?, ?, ?, ?, coalesce(NULLIF(CAST(? AS BIGINT), 0), {now})) RETURNING id",
                 {user.id, problem, submission.language, std::int64_t{run_all}, received.count()})[0]
             .integer(0);
    for (const SourceFile& file : submission.files)
      database.query("INSERT INTO sources VALUES (?, ?, ?)", {*id, file.name, Bytes{file.text}});
    add_judging(database, *id, user.id);
  };
  store.transaction(add, admission.max_attempts > 0);
  if (id) store.wake_workers();
  return id;
}

std::vector<SubmissionRecord> list_submissions(Store& store, const SubmissionFilter& filter) {
  std::string sql =
      "SELECT s.id, (SELECT name FROM users WHERE id = s.user_id), s.problem, s.language, s.submitted_at, "
      "s.verdict, s.score, s.max_score, "
      "(SELECT 1 FROM jobs WHERE submission = s.id AND " +
      is_of_kind(JobKind::judge) + " AND worker <> '' AND NOT " + std::string(kJobIsFree) +
      "), (SELECT full_name FROM users WHERE id = s.user_id) FROM submissions s WHERE 1 = 1";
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
  if (filter.users) sql += " AND " + is_by_any_of(*filter.users, values);
  if (filter.problems) sql += " AND problem IN " + sql_list(*filter.problems, values);
  if (!filter.except_problems.empty())
    sql += " AND problem NOT IN " + sql_list(filter.except_problems, values);
  if (filter.course_work_only_of)
    sql +=
        fmt::format(" AND ({} OR {})", kIsOpenProblem, is_by_any_of({*filter.course_work_only_of}, values));
  values.emplace_back(filter.limit);

  std::vector<SubmissionRecord> records;
  for (const Row& row : store.read(sql + " ORDER BY s.id DESC LIMIT ?", values)) {
    const char* unfinished = row.is_null(8) ? "queued" : "running";
    records.push_back({.id = row.integer(0),
                       .user = row.text(1),
                       .full_name = row.text(9),
                       .problem = row.text(2),
                       .language = row.text(3),
                       .submitted = instant_in(row, 4),
                       .status = row.text(5).empty() ? unfinished : "done",
                       .verdict = row.text(5),
                       .score = score_in(row, 6),
                       .max_score = row.real(7)});
  }
  return records;
}

Submission stored_submission(Store& store, std::int64_t id) {
  Submission submission;
  for (const Row& row :
       store.read("SELECT language, name, data FROM submissions JOIN sources ON submission = id WHERE id = ?",
                  {id})) {
    submission.language = row.text(0);
    submission.files.push_back({row.text(1), row.text(2)});
  }
  std::ranges::sort(submission.files, {}, &SourceFile::name);
  return submission;
}

Strings source_names(Store& store, std::int64_t id) {
  Strings names;
  for (const Row& row : store.read("SELECT name FROM sources WHERE submission = ?", {id}))
    names.push_back(row.text(0));
  std::ranges::sort(names);
  return names;
}

std::vector<Submission> accepted_submissions(Store& store, const std::string& version,
                                             const std::string& problem, std::int64_t most) {
  std::vector<Submission> accepted;
  for (const Row& row : store.read("SELECT MIN(id) AS first FROM submissions JOIN results ON submission = id "
                                   "WHERE problem = ? AND verdict = 'AC' AND problem_version = ? GROUP BY "
                                   "user_id ORDER BY first LIMIT ?",
                                   {problem, version, most}))
    accepted.push_back(stored_submission(store, row.integer(0)));
  return accepted;
}

std::optional<Grade> stored_grade(Store& store, std::int64_t id, bool done) {
  const Rows rows =
      store.read(done ? "SELECT grade FROM results WHERE submission = ?"
                      : "SELECT progress FROM jobs WHERE submission = ? AND " + is_of_kind(JobKind::judge),
                 {id});
  if (rows.empty() || rows[0].text(0).empty()) return std::nullopt;
  return Json::parse(rows[0].text(0)).get<Grade>();
}

std::vector<OutcomeCount> count_by_outcome(Store& store, std::optional<std::int64_t> user) {
  std::vector<OutcomeCount> counts;
  for (const Row& row : store.read(std::string("SELECT user_id, problem, verdict, score, max_score, attempts "
                                               "FROM outcomes WHERE attempts > 0 AND ") +
                                       kIsOpenProblem + (user ? " AND user_id = ?" : ""),
                                   user ? Values{*user} : Values()))
    counts.push_back({row.integer(0), row.text(1), verdict_from_code(row.text(2)), score_in(row, 3),
                      row.real(4), row.integer(5)});
  return counts;
}

std::map<std::string, std::int64_t> count_by_verdict(Store& store) {
  std::map<std::string, std::int64_t> counts;
  for (const Row& row : store.read("SELECT verdict, CAST(sum(attempts) AS BIGINT) FROM outcomes WHERE "
                                   "verdict <> '' AND attempts > 0 GROUP BY verdict"))
    counts[row.text(0)] = row.integer(1);
  return counts;
}

}  // namespace grader
