#include "store/explanations.h"

#include "io/json.h"
#include "store/submissions.h"

namespace grader {
namespace {

constexpr std::int64_t kClaimMs = 60'000;
constexpr std::int64_t kMaxClaims = 3;

}  // namespace

std::optional<ExplanationJob> claim_explanation(Store& store, const WorkerCard& worker) {
  if (worker.languages.empty()) return std::nullopt;
  const Values languages(worker.languages.begin(), worker.languages.end());
  const std::string is_free =
      " WHERE free_at <= {now} AND language IN (" + join(Strings(languages.size(), "?"), ", ") + ")";
  const std::string next =
      "SELECT submission FROM explanations" + is_free + " ORDER BY claims, submission LIMIT 1";
  const std::string waiting =
      "SELECT 1 FROM jobs" + is_free +
      " AND rejudge = 0 AND problem IN (SELECT id FROM problems WHERE version IS NOT NULL) LIMIT 1";
  if (store.read(next, languages).empty() || !store.read(waiting, languages).empty()) return std::nullopt;
  const Table rows = store.write("UPDATE explanations SET claims = claims + 1, free_at = {now} + " +
                                     std::to_string(kClaimMs) + " WHERE submission = (" + next +
                                     " {skip_locked}) RETURNING submission, claims",
                                 languages);
  if (rows.empty()) return std::nullopt;
  const std::int64_t id = integer_in(rows[0][0]);
  const ExplanationJob job{id, stored_grade(store, id, true).value()};
  if (integer_in(rows[0][1]) <= kMaxClaims) return job;
  finish_explanation(store, job, std::nullopt);
  return std::nullopt;
}

void finish_explanation(Store& store, const ExplanationJob& job,
                        const std::optional<Counterexample>& example) {
  Grade explained = job.grade;
  explained.counterexample = example;
  store.transaction([&](Database& database) {
    const Table updated =
        database.query("UPDATE results SET grade = ? WHERE submission = ? AND grade = ? RETURNING submission",
                       {json_text(explained, true), job.submission, json_text(job.grade, true)});
    database.query(example && updated.empty() ? "UPDATE explanations SET free_at = 0 WHERE submission = ?"
                                              : "DELETE FROM explanations WHERE submission = ?",
                   {job.submission});
  });
}

bool awaits_explanation(Store& store, std::int64_t submission) {
  return !store.read("SELECT 1 FROM explanations WHERE submission = ?", {submission}).empty();
}

}  // namespace grader
