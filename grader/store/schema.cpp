#include "store/schema.h"

#include <fmt/core.h>

#include "core/error.h"

namespace grader {

Strings schema_migrations() {
  // Times are milliseconds since 1970. A score of -1 stands for none.
  return {R"(
CREATE TABLE users (
  id {id}, name TEXT NOT NULL UNIQUE, full_name TEXT NOT NULL, staff BIGINT NOT NULL,
  token_hash TEXT UNIQUE,
  paid_until BIGINT NOT NULL DEFAULT 0);

CREATE TABLE blobs (hash TEXT PRIMARY KEY, data {bytes} NOT NULL);
CREATE TABLE snapshots (version TEXT PRIMARY KEY, description TEXT NOT NULL);
CREATE TABLE problems (
  id TEXT PRIMARY KEY, summary TEXT NOT NULL, page TEXT NOT NULL, listed BIGINT NOT NULL,
  version TEXT REFERENCES snapshots (version));

CREATE TABLE submissions (
  id {id}, user_id BIGINT NOT NULL REFERENCES users (id), problem TEXT NOT NULL REFERENCES problems (id),
  language TEXT NOT NULL, run_all BIGINT NOT NULL, submitted_at BIGINT NOT NULL,
  verdict TEXT NOT NULL DEFAULT '', score DOUBLE PRECISION NOT NULL DEFAULT -1,
  max_score DOUBLE PRECISION NOT NULL DEFAULT 0);
CREATE INDEX submissions_by_user ON submissions (user_id, id);
CREATE INDEX submissions_by_problem ON submissions (problem, id);
CREATE INDEX submissions_by_verdict ON submissions (verdict, id);
CREATE TABLE sources (
  submission BIGINT NOT NULL REFERENCES submissions (id), name TEXT NOT NULL, data {bytes} NOT NULL,
  PRIMARY KEY (submission, name));
CREATE TABLE results (
  submission BIGINT PRIMARY KEY REFERENCES submissions (id), problem_version TEXT NOT NULL, grade TEXT NOT NULL);

CREATE TABLE rejudges (id {id}, problem TEXT NOT NULL, state TEXT NOT NULL);
CREATE TABLE proposals (
  rejudge BIGINT NOT NULL REFERENCES rejudges (id), submission BIGINT NOT NULL REFERENCES submissions (id),
  verdict TEXT NOT NULL, score DOUBLE PRECISION NOT NULL, max_score DOUBLE PRECISION NOT NULL,
  problem_version TEXT NOT NULL, grade TEXT NOT NULL, PRIMARY KEY (rejudge, submission));

CREATE TABLE jobs (
  id {id}, submission BIGINT NOT NULL REFERENCES submissions (id), user_id BIGINT NOT NULL,
  problem TEXT NOT NULL, language TEXT NOT NULL, rejudge BIGINT NOT NULL, turn BIGINT NOT NULL,
  claims BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0,
  worker TEXT NOT NULL DEFAULT '', free_at BIGINT NOT NULL DEFAULT 0, progress TEXT NOT NULL DEFAULT '');
CREATE INDEX jobs_in_order ON jobs (rejudge, turn, id);
CREATE INDEX jobs_by_user ON jobs (user_id, rejudge, turn);
CREATE UNIQUE INDEX jobs_by_submission ON jobs (submission, rejudge);
CREATE TABLE workers (name TEXT PRIMARY KEY, languages TEXT NOT NULL, slots BIGINT NOT NULL, seen_at BIGINT NOT NULL)
)",
          R"(
CREATE TABLE explanations (
  submission BIGINT PRIMARY KEY REFERENCES submissions (id), language TEXT NOT NULL,
  claims BIGINT NOT NULL DEFAULT 0, free_at BIGINT NOT NULL DEFAULT 0)
)"};
}

void migrate(Database& database, const Strings& migrations) {
  database.query("CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL)");
  std::int64_t version = integer_in(database.query("SELECT max(version) FROM schema_version")[0][0]);
  if (version > std::ssize(migrations)) {
    throw InputError(
        fmt::format("the database has schema version {}, and this grader knows only up to {}; upgrade it",
                    version, migrations.size()));
  }
  while (version < std::ssize(migrations)) {
    for (const std::string& statement : split(migrations[version], ';')) database.query(statement);
    database.query("INSERT INTO schema_version VALUES (?)", {++version});
  }
}

}  // namespace grader
