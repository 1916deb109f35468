#include "store/jobs.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/verdict.h"
#include "io/json.h"
#include "store/courses.h"
#include "store/problems.h"

namespace grader {
namespace {

constexpr std::int64_t kWorkerListedMs = 15'000;

/// Selects the id of the first job of a kind, given as a value, that is ready in that language.
std::string first_job_in(const std::string& language) {
  return fmt::format(
      "SELECT id FROM jobs j WHERE j.language = {} AND kind = ? AND {} AND "
      "(j.problem = '' OR (SELECT version FROM problems WHERE problems.id = j.problem) IS NOT NULL) "
      "ORDER BY turn, id LIMIT 1",
      language, kJobIsFree);
}

/// Looks at each language by itself, so as not to wade through jobs that the worker cannot take.
std::optional<std::string> language_of_next_job(Store& store, const WorkerInfo& worker, JobKind kind) {
  if (worker.languages.empty()) return std::nullopt;
  Values values(worker.languages.begin(), worker.languages.end());
  values.emplace_back(number_of(kind));
  const Rows rows = store.read(
      fmt::format("WITH wanted (language) AS (VALUES {}) SELECT language FROM jobs "
                  "WHERE id IN (SELECT ({}) FROM wanted) ORDER BY turn, id LIMIT 1",
                  join(Strings(worker.languages.size(), "(?)"), ", "), first_job_in("wanted.language")),
      values);
  return rows.empty() ? std::nullopt : std::optional(rows[0].text("language"));
}

/// Jobs run in order of turn. A user's next job is one turn after their last, and a user with none joins
/// the turn now being served, so a flood delays others by at most one job each.
std::int64_t next_turn(Database& database, JobKind kind, std::int64_t user) {
  // The turn of a running job says more than the earliest waiting one, which no worker may be able to take.
  const Row turns =
      database.query(fmt::format("SELECT coalesce((SELECT max(turn) FROM jobs WHERE user_id = ? AND kind = "
                                 "{0}) + 1, 0) AS after_own, "
                                 "coalesce((SELECT max(turn) FROM jobs WHERE kind = {0} AND claims > 0), "
                                 "(SELECT min(turn) FROM jobs WHERE kind = {0}), 0) AS served",
                                 number_of(kind)),
                     {user})[0];
  return std::max(turns.integer("after_own"), turns.integer("served"));
}

void add_job(Database& database, JobKind kind, std::int64_t submission, std::int64_t turn) {
  database.query(
      "INSERT INTO jobs (kind, submission, user_id, problem, language, rejudge, turn) "
      "SELECT ?, id, user_id, problem, " +
          what_worker_needs("language") + ", 0, ? FROM submissions WHERE id = ?",
      {number_of(kind), turn, submission});
  database.announce();
}

}  // namespace

void add_judging(Database& database, std::int64_t submission, std::int64_t user) {
  add_job(database, JobKind::judge, submission, next_turn(database, JobKind::judge, user));
}

void add_run_job(Database& database, JobKind kind, std::int64_t run, const std::string& language,
                 std::int64_t user) {
  database.query(
      "INSERT INTO jobs (kind, submission, run, user_id, problem, language, rejudge, turn) "
      "SELECT ?, 0, id, user_id, problem, " +
          what_worker_needs("?") + ", 0, ? FROM runs WHERE id = ?",
      {number_of(kind), language, next_turn(database, kind, user), run});
  database.announce();
}

bool has_waiting_job(Store& store, const WorkerInfo& worker, JobKind kind) {
  return language_of_next_job(store, worker, kind).has_value();
}

std::optional<Job> claim_job(Store& store, const WorkerInfo& worker, JobKind kind) {
  // Another worker may take the job between the two steps. An idle worker only reads.
  for (int attempt = 0; attempt < 3; ++attempt) {
    const std::optional<std::string> language = language_of_next_job(store, worker, kind);
    if (!language) break;
    const Rows rows = store.write(
        "UPDATE jobs SET worker = ?, touched_at = {now}, free_at = {now} + ?, claims = claims + 1, progress "
        "= '', "
        "problem_version = coalesce((SELECT NULLIF(problem_version, '') FROM rejudges WHERE rejudges.id = "
        "jobs.rejudge), "
        "(SELECT version FROM problems WHERE problems.id = jobs.problem), '') WHERE id = (" +
            first_job_in("?") +
            " {skip_locked}) "
            "RETURNING id, submission, rejudge, claims, failures, problem, problem_version, "
            "coalesce((SELECT run_all FROM submissions WHERE submissions.id = jobs.submission), 0) AS "
            "run_all, run, "
            "coalesce((SELECT p.name FROM placed_problems p WHERE p.id = jobs.problem), '') AS name, "
            "coalesce((SELECT p.course FROM placed_problems p WHERE p.id = jobs.problem), '') AS course",
        {worker.name, worker.lease.count(), *language, number_of(kind)});
    if (rows.empty()) continue;
    const Row& row = rows[0];
    return Job{.id = row.integer("id"),
               .kind = kind,
               .submission = row.integer("submission"),
               .run = row.integer("run"),
               .rejudge = row.integer("rejudge"),
               .claim = row.integer("claims"),
               .failures = row.integer("failures"),
               .problem = row.text("problem"),
               .problem_name = row.text("name"),
               .course = row.text("course"),
               .problem_version = row.text("problem_version"),
               .language = *language,
               .run_all = row.flag("run_all")};
  }
  return std::nullopt;
}

std::optional<Job> claim_explanation(Store& store, const WorkerInfo& worker) {
  if (has_waiting_job(store, worker, JobKind::judge)) return std::nullopt;
  const std::optional<Job> job = claim_job(store, worker, JobKind::explain);
  return job ? job : claim_job(store, worker, JobKind::audit);
}

void renew_leases(Store& store, const WorkerInfo& worker, const std::vector<Job>& jobs) {
  store.transaction([&](Database& database) {
    database.query(
        "INSERT INTO workers VALUES (?, ?, ?, {now}) ON CONFLICT (name) DO UPDATE SET seen_at = "
        "excluded.seen_at",
        {worker.name, join(worker.languages, " "), worker.slots});
    database.query("DELETE FROM workers WHERE abs({now} - seen_at) > ?", {100 * kWorkerListedMs});
    for (const Job& job : jobs) {
      database.query(
          "UPDATE jobs SET touched_at = {now}, free_at = {now} + ? WHERE id = ? AND claims = ? AND worker <> "
          "''",
          {worker.lease.count(), job.id, job.claim});
    }
  });
}

void record_progress(Store& store, const Job& job, const Grade& so_far) {
  store.write("UPDATE jobs SET progress = ? WHERE id = ? AND claims = ?",
              {json_text(so_far, true), job.id, job.claim});
}

bool remove_job(Database& database, const Job& job) {
  return !database.query("DELETE FROM jobs WHERE id = ? AND claims = ? RETURNING id", {job.id, job.claim})
              .empty();
}

bool finish_job(Store& store, const Job& job, const Grade& grade, bool explain) {
  const std::string text = json_text(grade, true);
  const std::string verdict(code_of(grade.verdict));
  const double score = grade.score.value_or(-1);
  bool latest = false;
  store.transaction([&](Database& database) {
    latest = remove_job(database, job);
    if (!latest) return;
    if (grade.report && grade.score) {
      touch_course(database, job.course);
      if (note_report(database, job.problem, grade)) touch_rules(database, job.course);
    }
    switch (job.kind) {
      case JobKind::judge:
        touch_course(database, job.course);
        database.query("INSERT INTO results VALUES (?, ?, ?)", {job.submission, grade.problem_version, text});
        database.query("UPDATE submissions SET verdict = ?, score = ?, max_score = ? WHERE id = ?",
                       {verdict, score, grade.max_score, job.submission});
        if (explain) add_job(database, JobKind::explain, job.submission, 0);
        break;
      case JobKind::rejudge:
        database.query(
            "INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?, ?)",
            {job.rejudge, job.submission, verdict, score, grade.max_score, grade.problem_version, text});
        break;
      case JobKind::explain:
        database.query("UPDATE results SET grade = ? WHERE submission = ?", {text, job.submission});
        break;
      case JobKind::run:
      case JobKind::jobe:
      case JobKind::prepare:
      case JobKind::audit:
        throw std::logic_error("this kind of job has no grade");
    }
  });
  if (latest && explain) store.wake_workers();
  return latest;
}

void retry_job(Store& store, const Job& job, Milliseconds delay) {
  store.write(
      "UPDATE jobs SET worker = '', failures = ?, touched_at = {now}, free_at = {now} + ? WHERE id = ? AND "
      "claims = ?",
      {job.failures + 1, delay.count(), job.id, job.claim});
}

std::string cause_of_wait(Store& store, std::int64_t submission) {
  const Rows rows = store.read(
      "SELECT language, failures, (SELECT version FROM problems WHERE id = problem) AS version FROM jobs "
      "WHERE "
      "submission = ? AND " +
          is_of_kind(JobKind::judge),
      {submission});
  if (rows.empty()) return "its result";
  if (rows[0].is_null("version")) return "the problem's tests, which are not ready";
  if (!contains(languages_of_workers(store), rows[0].text("language")))
    return rows[0].text("language") == kAnyEnvironment
               ? "a worker that can have environments; there is none"
               : "a worker with its language, " + rows[0].text("language") + "; there is none";
  return rows[0].flag("failures") ? "another try, after the grader failed" : "its turn";
}

Strings languages_of_workers(Store& store) {
  Strings languages;
  for (const Row& worker :
       store.read("SELECT DISTINCT languages FROM workers WHERE abs({now} - seen_at) < ?", {kWorkerListedMs}))
    languages = concatenated(std::move(languages), split_words(worker.text("languages")));
  return languages;
}

bool awaits_explanation(Store& store, std::int64_t submission) {
  return !store
              .read("SELECT 1 FROM jobs WHERE submission = ? AND kind = ?",
                    {submission, number_of(JobKind::explain)})
              .empty();
}

void retire_worker(Store& store, const std::string& name) {
  store.write("DELETE FROM workers WHERE name = ?", {name});
}

void end_all_leases(Store& store) {
  store.write("UPDATE jobs SET worker = '', free_at = 0 WHERE worker <> ''");
  store.write("DELETE FROM workers");
}

QueueState queue_state(Store& store) {
  const Row row = store.read(fmt::format(
      "SELECT count(*) AS unfinished, count(*) FILTER (WHERE worker <> '' AND NOT {0}) AS running, "
      "(SELECT count(*) FROM jobs WHERE {2}) AS rejudging, "
      "coalesce((SELECT {{now}} - submitted_at FROM submissions "
      "WHERE id = (SELECT min(submission + 0) FROM jobs WHERE {1})), 0) AS waited "
      "FROM jobs WHERE {1}",
      kJobIsFree, is_of_kind(JobKind::judge), is_of_kind(JobKind::rejudge)))[0];
  QueueState state{.queued = row.integer("unfinished") - row.integer("running"),
                   .running = row.integer("running"),
                   .rejudging = row.integer("rejudging"),
                   .longest_wait = Milliseconds(std::max<std::int64_t>(row.integer("waited"), 0))};
  for (const Row& worker :
       store.read("SELECT name, languages, slots FROM workers WHERE abs({now} - seen_at) < ? ORDER BY name",
                  {kWorkerListedMs}))
    state.workers.push_back(
        {worker.text("name"), split_words(worker.text("languages")), worker.integer("slots")});
  return state;
}

}  // namespace grader
