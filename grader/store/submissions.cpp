#include "store/submissions.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/strings.h"
#include "io/hash.h"
#include "io/json.h"
#include "store/jobs.h"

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

constexpr const char* kIsOpenProblem = "problem IN (SELECT id FROM placed_problems WHERE course = '')";

/// An SQL condition on submissions `s`: the user sent it, or was in its team.
std::string is_owned_by(const std::string& name, Values& values) {
  const std::string own = is_any_user_of({name}, values);
  return fmt::format(
      "s.id IN (SELECT id FROM submissions WHERE {} UNION SELECT id FROM submissions WHERE team IN (SELECT "
      "team FROM team_members WHERE {}))",
      own, is_any_user_of({name}, values));
}

void require_attempt_left(Database& database, const User& user, const std::string& problem,
                          std::int64_t limit) {
  Values values{problem};
  const std::string owned = is_owned_by(user.name, values);
  if (database
          .query(
              "SELECT count(*) AS used FROM submissions s WHERE problem || '' = ? AND verdict <> 'JE' AND " +
                  owned,
              values)[0]
          .integer("used") >= limit)
    throw NoAttemptsLeft("no attempts are left; the limit is " + std::to_string(limit));
}

bool is_same_work(const Submission& stored, Submission sent) {
  std::ranges::sort(sent.files, {}, &SourceFile::name);
  std::ranges::sort(sent.attachments, {}, &SourceFile::name);
  return stored.language == sent.language && std::ranges::equal(stored.all_files(), sent.all_files(),
                                                                [](const SourceFile& a, const SourceFile& b) {
                                                                  return a.name == b.name && a.text == b.text;
                                                                });
}

}  // namespace

std::chrono::sys_time<Milliseconds> store_time(Store& store) {
  return std::chrono::sys_time<Milliseconds>(
      Milliseconds(store.read("SELECT {now} AS now")[0].integer("now")));
}

std::vector<StoredAttempt> attempts_at(Reader& store, const std::string& problem,
                                       const std::optional<Strings>& users) {
  Values values{problem};
  const std::string whose = users ? " AND " + is_any_user_of(*users, values) : "";
  std::vector<StoredAttempt> attempts;
  for (const Row& row : store.read("SELECT id, user_id, coalesce(team, 0) AS team, submitted_at, verdict, "
                                   "score, max_score FROM submissions WHERE problem = ?" +
                                       whose,
                                   values))
    attempts.push_back({row.integer("id"), row.integer("user_id"), row.integer("team"),
                        row.instant("submitted_at"), verdict_from_code(row.text("verdict")),
                        row.score("score"), row.real("max_score")});
  return attempts;
}

std::optional<std::int64_t> repeated_submission(Reader& store, const User& user, const std::string& problem,
                                                const Submission& submission, const Admission& admission) {
  const bool has_key = !admission.request_key.empty();
  if (!has_key && admission.repeats_within == Milliseconds()) return std::nullopt;
  const Rows rows =
      has_key ? store.read("SELECT id, problem FROM submissions WHERE user_id = ? AND request_key = ?",
                           {user.id, hash_of(admission.request_key)})
              : store.read(
                    "SELECT id, problem FROM submissions WHERE id = (SELECT max(id) FROM submissions WHERE "
                    "user_id = ?) AND verdict <> 'JE' AND submitted_at > {now} - ?",
                    {user.id, admission.repeats_within.count()});
  if (rows.empty()) return std::nullopt;
  const std::int64_t id = rows[0].integer("id");
  if (rows[0].text("problem") == problem && is_same_work(stored_submission(store, id), submission)) return id;
  if (has_key)
    throw InputError(fmt::format(
        "this Idempotency-Key belongs to submission {}, which has other work; send a new key", id));
  return std::nullopt;
}

std::optional<std::int64_t> add_submission(Store& store, const User& user, const std::string& problem,
                                           const Submission& submission, bool run_all, const RateLimit& limit,
                                           const Admission& admission) {
  std::optional<std::int64_t> id;
  const auto add = [&](Database& database) {
    // Locking the user makes a second copy of the request wait for the first.
    database.query("UPDATE users SET staff = staff WHERE id = ?", {user.id});
    id = repeated_submission(database, user, problem, submission, admission);
    if (id) return;
    if (admission.max_attempts > 0) require_attempt_left(database, user, problem, admission.max_attempts);
    if (!user.staff && !take_from_rate_limit(database, user, limit)) return;
    const Milliseconds received = admission.received.value_or(Instant()).time_since_epoch();
    id = database
             .query(
                 "INSERT INTO submissions (user_id, problem, language, run_all, submitted_at, team, "
                 "request_key) "
                 "VALUES (?, ?, ?, ?, coalesce(NULLIF(CAST(? AS BIGINT), 0), {now}), NULLIF(CAST(? AS "
                 "BIGINT), 0), NULLIF(?, '')) RETURNING id",
                 {user.id, problem, submission.language, std::int64_t{run_all}, received.count(),
                  admission.team ? ensure_team(database, problem, *admission.team) : 0,
                  admission.request_key.empty() ? "" : hash_of(admission.request_key)})[0]
             .integer("id");
    for (const SourceFile& file : submission.all_files())
      database.query("INSERT INTO sources VALUES (?, ?, ?)", {*id, file.name, Bytes{file.text}});
    add_judging(database, *id, user.id);
  };
  store.transaction(add, admission.team.has_value());
  if (id) store.wake_workers();
  return id;
}

void move_submissions(Database& database, const std::string& from, const std::string& to) {
  for (const char* table : {"submissions", "jobs", "rejudges"})
    database.query(fmt::format("UPDATE {} SET problem = ? WHERE problem = ?", table), {to, from});
}

std::int64_t count_submissions(Reader& store, const std::string& problem) {
  return store.read("SELECT count(*) AS count FROM submissions WHERE problem = ?", {problem})[0].integer(
      "count");
}

std::vector<SubmissionRecord> list_submissions(Store& store, const SubmissionFilter& filter) {
  std::string newest = "SELECT * FROM submissions s WHERE 1 = 1";
  Values values;
  const auto require = [&](const char* condition, Values::value_type value) {
    newest.append(" AND ").append(condition);
    values.push_back(std::move(value));
  };
  // A user has few submissions, so their index is the one to use; || hides the others from the planner.
  const bool is_one_users = !filter.user.empty();
  if (filter.id) require("s.id = ?", *filter.id);
  if (filter.before) require("s.id < ?", *filter.before);
  if (is_one_users && filter.with_teams) newest += " AND " + is_owned_by(filter.user, values);
  if (is_one_users && !filter.with_teams)
    require("s.user_id = (SELECT id FROM users WHERE name = ?)", filter.user);
  if (!filter.verdict.empty())
    require(is_one_users ? "s.verdict || '' = ?" : "s.verdict = ?", filter.verdict);
  if (filter.students_only) require("(SELECT staff FROM users WHERE id = s.user_id) = ?", std::int64_t{0});
  if (filter.users) newest += " AND " + is_any_user_of(*filter.users, values);
  if (filter.problems)
    newest +=
        (is_one_users ? " AND problem || '' IN " : " AND problem IN ") + sql_list(*filter.problems, values);
  if (!filter.except_problems.empty())
    newest += " AND problem NOT IN " + sql_list(filter.except_problems, values);
  if (filter.course_work_only_of)
    newest +=
        fmt::format(" AND ({} OR {})", kIsOpenProblem, is_any_user_of({*filter.course_work_only_of}, values));
  values.emplace_back(filter.limit);

  std::vector<SubmissionRecord> records;
  for (const Row& row : store.read(
           fmt::format(
               "SELECT s.id, u.name AS sender, u.full_name, s.problem, p.course, p.assignment, p.name, "
               "s.language, s.submitted_at, s.verdict, s.score, s.max_score, "
               "(SELECT 1 FROM jobs WHERE submission = s.id AND {} AND worker <> '' AND NOT {}) AS running "
               "FROM ({} ORDER BY s.id DESC LIMIT ?) s JOIN users u ON u.id = s.user_id JOIN placed_problems "
               "p ON p.id = s.problem ORDER BY s.id DESC",
               is_of_kind(JobKind::judge), kJobIsFree, newest),
           values)) {
    const char* unfinished = row.is_null("running") ? "queued" : "running";
    records.push_back({.id = row.integer("id"),
                       .user = row.text("sender"),
                       .full_name = row.text("full_name"),
                       .problem = row.text("problem"),
                       .course = row.text("course"),
                       .assignment = row.text("assignment"),
                       .problem_name = row.text("name"),
                       .language = row.text("language"),
                       .submitted = row.instant("submitted_at"),
                       .status = row.text("verdict").empty() ? unfinished : "done",
                       .verdict = row.text("verdict"),
                       .score = row.score("score"),
                       .max_score = row.real("max_score")});
  }
  return records;
}

Submission stored_submission(Reader& store, std::int64_t id) {
  Submission submission;
  for (const Row& row :
       store.read("SELECT language, name, data FROM submissions JOIN sources ON submission = id WHERE id = ?",
                  {id})) {
    submission.language = row.text("language");
    const bool is_attached = submission.language != kNoLanguage && is_attachment_name(row.text("name"));
    (is_attached ? submission.attachments : submission.files).push_back({row.text("name"), row.text("data")});
  }
  std::ranges::sort(submission.files, {}, &SourceFile::name);
  std::ranges::sort(submission.attachments, {}, &SourceFile::name);
  return submission;
}

std::map<std::int64_t, StoredResult> stored_results(Store& store, const std::vector<std::int64_t>& ids) {
  std::map<std::int64_t, StoredResult> results;
  for (const Row& row : store.read(
           "SELECT submission, grade, problem_version FROM results WHERE submission IN " + sql_list(ids)))
    results[row.integer("submission")] = {row.text("grade"), row.text("problem_version")};
  for (const Row& row :
       store.read("SELECT submission, name FROM sources WHERE submission IN " + sql_list(ids)))
    results[row.integer("submission")].files.push_back(row.text("name"));
  for (auto& [id, result] : results) std::ranges::sort(result.files);
  return results;
}

std::set<std::int64_t> outdated_results(Store& store, const std::string& problem) {
  std::set<std::int64_t> ids;
  for (const Row& row : store.read("SELECT id FROM submissions JOIN results ON submission = id WHERE problem "
                                   "= ? AND problem_version <> (SELECT version FROM problems WHERE id = ?)",
                                   {problem, problem}))
    ids.insert(row.integer("id"));
  return ids;
}

std::vector<Submission> accepted_submissions(Store& store, const std::string& version,
                                             const std::string& problem, std::int64_t most) {
  std::vector<Submission> accepted;
  for (const Row& row : store.read("SELECT MIN(id) AS first FROM submissions JOIN results ON submission = id "
                                   "WHERE problem = ? AND verdict = 'AC' AND problem_version = ? GROUP BY "
                                   "user_id ORDER BY first LIMIT ?",
                                   {problem, version, most}))
    accepted.push_back(stored_submission(store, row.integer("first")));
  return accepted;
}

std::optional<Grade> stored_grade(Store& store, std::int64_t id, bool done) {
  const Rows rows = store.read(
      done ? "SELECT grade FROM results WHERE submission = ?"
           : "SELECT progress AS grade FROM jobs WHERE submission = ? AND " + is_of_kind(JobKind::judge),
      {id});
  if (rows.empty() || rows[0].text("grade").empty()) return std::nullopt;
  return Json::parse(rows[0].text("grade")).get<Grade>();
}

std::vector<OutcomeCount> count_by_outcome(Store& store, std::optional<std::int64_t> user) {
  std::vector<OutcomeCount> counts;
  for (const Row& row : store.read(std::string("SELECT user_id, problem, verdict, score, max_score, attempts "
                                               "FROM outcomes WHERE attempts > 0 AND ") +
                                       kIsOpenProblem + (user ? " AND user_id = ?" : ""),
                                   user ? Values{*user} : Values()))
    counts.push_back({row.integer("user_id"), row.text("problem"), verdict_from_code(row.text("verdict")),
                      row.score("score"), row.real("max_score"), row.integer("attempts")});
  return counts;
}

std::map<std::string, std::int64_t> count_by_verdict(Store& store) {
  std::map<std::string, std::int64_t> counts;
  for (const Row& row :
       store.read("SELECT verdict, CAST(sum(attempts) AS BIGINT) AS count FROM outcomes WHERE "
                  "verdict <> '' AND attempts > 0 GROUP BY verdict"))
    counts[row.text("verdict")] = row.integer("count");
  return counts;
}

}  // namespace grader
