#include "store/runs.h"

#include <cstdint>
#include <optional>
#include <string>

#include "io/json.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

namespace {

constexpr std::int64_t kRunLifetimeMs = 600'000;
/// So that the space they take does not depend on how fast they come.
constexpr std::int64_t kFinishedRunsKept = 10;

void remove_old_runs(Database& database, std::int64_t user, std::int64_t max_unfinished) {
  for (const Row& row :
       database.query("DELETE FROM runs WHERE made_at < {now} - ? RETURNING id", {kRunLifetimeMs}))
    database.query("DELETE FROM jobs WHERE submission = 0 AND run = ?", {row.integer("id")});
  database.query(
      "DELETE FROM runs WHERE user_id = ? AND result <> '' AND id < "
      "(SELECT id FROM runs WHERE user_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
      {user, user, kFinishedRunsKept * max_unfinished});
}

}  // namespace

std::optional<std::int64_t> add_run(Store& store, JobKind kind, const StoredRun& run,
                                    const std::string& language, std::int64_t max_unfinished) {
  std::optional<std::int64_t> id;
  const auto add = [&](Database& database) {
    id.reset();
    remove_old_runs(database, run.user, max_unfinished);
    if (database
            .query("SELECT count(*) AS count FROM jobs WHERE user_id = ? AND kind = ?",
                   {run.user, number_of(kind)})[0]
            .integer("count") >= max_unfinished)
      return;
    id = database
             .query(
                 "INSERT INTO runs (user_id, problem, request, made_at) VALUES (?, ?, ?, {now}) RETURNING id",
                 {run.user, run.problem, json_text(run.request, true)})[0]
             .integer("id");
    add_run_job(database, kind, *id, language, run.user);
  };
  store.transaction(add, true);
  if (id) store.wake_workers();
  return id;
}

std::optional<StoredRun> find_run(Store& store, std::int64_t id) {
  const Rows rows = store.read("SELECT user_id, problem, request, result FROM runs WHERE id = ?", {id});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows[0];
  return StoredRun{row.integer("user_id"), row.text("problem"), Json::parse(row.text("request")),
                   row.text("result").empty() ? Json() : Json::parse(row.text("result"))};
}

std::optional<Json> result_of_stored_run(Store& store, std::int64_t id) {
  const Rows rows = store.read("SELECT result FROM runs WHERE id = ?", {id});
  if (rows.empty()) return std::nullopt;
  return rows[0].text("result").empty() ? Json() : Json::parse(rows[0].text("result"));
}

bool cancel_waiting_run(Store& store, std::int64_t id) {
  return !store.write("DELETE FROM jobs WHERE submission = 0 AND run = ? AND claims = 0 RETURNING id", {id})
              .empty();
}

void finish_run(Store& store, const Job& job, const Json& result) {
  store.transaction([&](Database& database) {
    if (remove_job(database, job))
      database.query("UPDATE runs SET result = ?, request = '{}' WHERE id = ?",
                     {json_text(result, true), job.run});
  });
}

}  // namespace grader
