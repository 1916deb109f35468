#include "store/jobs.h"

#include "io/json.h"

namespace grader {
namespace {

constexpr std::int64_t kWorkerListedMs = 15'000;

}  // namespace

std::optional<Job> claim_job(Store& store, const WorkerCard& worker) {
  if (worker.languages.empty()) return std::nullopt;
  const std::string next = "SELECT id FROM jobs WHERE free_at <= {now} AND language IN (" +
                           join(Strings(worker.languages.size(), "?"), ", ") +
                           ") AND problem IN (SELECT id FROM problems WHERE version IS NOT NULL) ORDER BY "
                           "rejudge, turn, id LIMIT 1";
  Values values(worker.languages.begin(), worker.languages.end());
  // An idle worker only reads.
  if (store.read(next, values).empty()) return std::nullopt;
  values.insert(values.begin(), {worker.name, worker.lease.count()});
  const Table rows = store.write(
      "UPDATE jobs SET worker = ?, free_at = {now} + ?, claims = claims + 1, progress = '' WHERE id = (" +
          next +
          " {skip_locked}) "
          "RETURNING id, submission, rejudge, claims, failures, problem, (SELECT version FROM problems WHERE "
          "problems.id = jobs.problem), "
          "language, (SELECT run_all FROM submissions WHERE submissions.id = jobs.submission)",
      values);
  if (rows.empty()) return std::nullopt;
  const Strings& row = rows[0];
  return Job{integer_in(row[0]),
             integer_in(row[1]),
             integer_in(row[2]),
             integer_in(row[3]),
             integer_in(row[4]),
             row[5],
             row[6],
             row[7],
             row[8] == "1"};
}

void renew_leases(Store& store, const WorkerCard& worker, const std::vector<Job>& jobs) {
  store.transaction([&](Database& database) {
    database.query(
        "INSERT INTO workers VALUES (?, ?, ?, {now}) ON CONFLICT (name) DO UPDATE SET seen_at = "
        "excluded.seen_at",
        {worker.name, join(worker.languages, " "), worker.slots});
    database.query("DELETE FROM workers WHERE seen_at < {now} - ?", {100 * kWorkerListedMs});
    for (const Job& job : jobs) {
      database.query("UPDATE jobs SET free_at = {now} + ? WHERE id = ? AND claims = ? AND worker <> ''",
                     {worker.lease.count(), job.id, job.claim});
    }
  });
}

void record_progress(Store& store, const Job& job, const Grade& so_far) {
  store.write("UPDATE jobs SET progress = ? WHERE id = ? AND claims = ?",
              {json_text(so_far, true), job.id, job.claim});
}

bool finish_job(Store& store, const Job& job, const Grade& grade, bool explain) {
  const std::string text = json_text(grade, true);
  const std::string verdict(code_of(grade.verdict));
  const double score = grade.score.value_or(-1);
  bool latest = false;
  store.transaction([&](Database& database) {
    latest = !database.query("DELETE FROM jobs WHERE id = ? AND claims = ? RETURNING id", {job.id, job.claim})
                  .empty();
    if (!latest) return;
    if (job.rejudge != 0) {
      database.query(
          "INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?, ?)",
          {job.rejudge, job.submission, verdict, score, grade.max_score, grade.problem_version, text});
      return;
    }
    database.query("INSERT INTO results VALUES (?, ?, ?)", {job.submission, grade.problem_version, text});
    if (explain)
      database.query("INSERT INTO explanations (submission, language) VALUES (?, ?)",
                     {job.submission, job.language});
    database.query("UPDATE submissions SET verdict = ?, score = ?, max_score = ? WHERE id = ?",
                   {verdict, score, grade.max_score, job.submission});
  });
  return latest;
}

void retry_job(Store& store, const Job& job, Milliseconds delay) {
  store.write("UPDATE jobs SET worker = '', failures = ?, free_at = {now} + ? WHERE id = ? AND claims = ?",
              {job.failures + 1, delay.count(), job.id, job.claim});
}

void retire_worker(Store& store, const std::string& name) {
  store.write("DELETE FROM workers WHERE name = ?", {name});
}

void end_all_leases(Store& store) {
  store.write("UPDATE jobs SET worker = '', free_at = 0 WHERE worker <> ''");
  store.write("DELETE FROM workers");
}

QueueState queue_state(Store& store) {
  const Strings row = store.read(
      "SELECT count(*) FILTER (WHERE rejudge = 0), count(*) FILTER (WHERE rejudge = 0 AND worker <> '' AND "
      "free_at > {now}), "
      "count(*) FILTER (WHERE rejudge <> 0), "
      "(SELECT {now} - submitted_at FROM submissions WHERE id = (SELECT min(submission) FROM jobs WHERE "
      "rejudge = 0)) FROM jobs")[0];
  QueueState state{integer_in(row[0]) - integer_in(row[1]), integer_in(row[1]), integer_in(row[2]),
                   Milliseconds(integer_in(row[3]))};
  for (const Strings& worker :
       store.read("SELECT name, languages, slots FROM workers WHERE seen_at > {now} - ? ORDER BY name",
                  {kWorkerListedMs})) {
    state.workers.push_back({worker[0], split_words(worker[1]), integer_in(worker[2])});
  }
  return state;
}

}  // namespace grader
