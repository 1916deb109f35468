#include "store/audits.h"

#include "core/submission.h"

namespace grader {

namespace {

Json audit_column(Store& store, const std::string& problem, const std::string& column) {
  const Rows rows = store.read("SELECT " + column + " FROM audits WHERE problem = ?", {problem});
  return rows.empty() ? Json::object() : Json::parse(rows[0].text(column));
}

}  // namespace

void request_audit(Store& store, const std::string& problem, const Json& request) {
  store.transaction([&](Database& database) {
    database.query(
        "INSERT INTO audits (problem, request) VALUES (?, ?) ON CONFLICT (problem) DO UPDATE SET request = "
        "excluded.request",
        {problem, json_text(request, true)});
    database.query(
        "INSERT INTO jobs (kind, submission, user_id, problem, language, rejudge, turn) SELECT ?, 0, 0, "
        "problem, " +
            what_worker_needs("?") + ", 0, 0 FROM audits WHERE problem = ? ON CONFLICT DO NOTHING",
        {number_of(JobKind::audit), std::string(kNoLanguage), problem});
    database.announce();
  });
  store.wake_workers();
}

Json audit_request(Store& store, const std::string& problem) {
  return audit_column(store, problem, "request");
}

Json audit_result(Store& store, const std::string& problem) {
  return audit_column(store, problem, "result");
}

void finish_audit(Store& store, const Job& job, const Json& result) {
  store.transaction([&](Database& database) {
    if (remove_job(database, job))
      database.query("UPDATE audits SET result = ? WHERE problem = ?",
                     {json_text(result, true), job.problem});
  });
}

}  // namespace grader
