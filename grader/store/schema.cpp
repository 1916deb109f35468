#include "store/schema.h"

#include <fmt/core.h>

#include <cstdint>
#include <string>

#include "core/error.h"
#include "core/strings.h"

namespace grader {

namespace {

// Times are milliseconds since 1970. A score of -1 stands for none.

void execute_all(Database& database, const char* statements) {
  for (const std::string& statement : split(statements, ';')) database.query(statement);
}

void create_tables(Database& database) {
  execute_all(database, R"(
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
)");
}

void add_explanations(Database& database) {
  execute_all(database, R"(
CREATE TABLE explanations (
  submission BIGINT PRIMARY KEY REFERENCES submissions (id), language TEXT NOT NULL,
  claims BIGINT NOT NULL DEFAULT 0, free_at BIGINT NOT NULL DEFAULT 0)
)");
}

/// For the kinds, see JobKind.
void merge_queues(Database& database) {
  execute_all(database, R"(
ALTER TABLE jobs ADD COLUMN kind BIGINT NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN problem_version TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN touched_at BIGINT NOT NULL DEFAULT 0;
UPDATE jobs SET kind = 1 WHERE rejudge <> 0;
DROP INDEX jobs_in_order;
DROP INDEX jobs_by_user;
DROP INDEX jobs_by_submission;
INSERT INTO jobs (kind, submission, user_id, problem, language, rejudge, turn)
  SELECT 2, s.id, s.user_id, s.problem, s.language, 0, e.claims
  FROM explanations e JOIN submissions s ON s.id = e.submission ORDER BY s.id;
DROP TABLE explanations;
CREATE INDEX jobs_in_order ON jobs (language, kind, turn, id);
CREATE INDEX jobs_by_turn ON jobs (kind, turn);
CREATE INDEX jobs_claimed ON jobs (kind, turn) WHERE claims > 0;
CREATE INDEX jobs_by_user ON jobs (user_id, kind, turn);
CREATE INDEX jobs_by_rejudge ON jobs (rejudge);
CREATE UNIQUE INDEX jobs_by_submission ON jobs (submission, kind, rejudge)
)");
}

/// `outcomes` counts each user's submissions to a problem by their result, so that standings and metrics need
/// not read every submission.
void count_outcomes(Database& database) {
  execute_all(database, R"(
CREATE TABLE outcomes (
  user_id BIGINT NOT NULL, problem TEXT NOT NULL, verdict TEXT NOT NULL, score DOUBLE PRECISION NOT NULL,
  max_score DOUBLE PRECISION NOT NULL, attempts BIGINT NOT NULL,
  PRIMARY KEY (user_id, problem, verdict, score, max_score));
INSERT INTO outcomes SELECT user_id, problem, verdict, score, max_score, count(*) FROM submissions
  GROUP BY user_id, problem, verdict, score, max_score
)");
  const auto count = [](const char* row, int change) {
    return fmt::format(
        "INSERT INTO outcomes VALUES ({0}.user_id, {0}.problem, {0}.verdict, {0}.score, {0}.max_score, {1}) "
        "ON CONFLICT (user_id, problem, verdict, score, max_score) DO UPDATE SET attempts = "
        "outcomes.attempts + {1};",
        row, change);
  };
  database.create_trigger("count_added", "INSERT ON submissions", count("NEW", 1));
  database.create_trigger("count_changed", "UPDATE ON submissions", count("OLD", -1) + count("NEW", 1));
  database.create_trigger("count_removed", "DELETE ON submissions", count("OLD", -1));
}

/// An assignment's problem is a row of `problems` that is never listed: see problem_key.h. A course's
/// `revision` goes up with anything that can change a grade.
void add_courses(Database& database) {
  execute_all(database, R"(
CREATE TABLE courses (
  id TEXT PRIMARY KEY, definition TEXT NOT NULL, digest TEXT NOT NULL, folder TEXT NOT NULL, listed BIGINT NOT NULL,
  error TEXT NOT NULL DEFAULT '', warnings TEXT NOT NULL DEFAULT '', revision BIGINT NOT NULL DEFAULT 1);
CREATE TABLE members (
  course TEXT NOT NULL REFERENCES courses (id), user_id BIGINT NOT NULL REFERENCES users (id), role BIGINT NOT NULL,
  origin TEXT NOT NULL, has_left BIGINT NOT NULL, system_ids TEXT NOT NULL, PRIMARY KEY (course, user_id));
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX attempts_by_problem ON submissions (problem, user_id, id, submitted_at, verdict, score, max_score);
CREATE TABLE decisions (
  course TEXT NOT NULL, assignment TEXT NOT NULL, user_id BIGINT NOT NULL REFERENCES users (id), decision TEXT NOT NULL,
  PRIMARY KEY (course, assignment, user_id));
CREATE TABLE grade_changes (
  id {id}, course TEXT NOT NULL, assignment TEXT NOT NULL, student TEXT NOT NULL, author TEXT NOT NULL,
  made_at BIGINT NOT NULL, change TEXT NOT NULL);
CREATE INDEX grade_changes_by_assignment ON grade_changes (course, assignment, id);
CREATE TABLE line_comments (
  id {id}, submission BIGINT NOT NULL REFERENCES submissions (id), file TEXT NOT NULL, line BIGINT NOT NULL,
  text TEXT NOT NULL, author TEXT NOT NULL, made_at BIGINT NOT NULL);
CREATE INDEX line_comments_by_submission ON line_comments (submission);
CREATE TABLE pieces (
  user_id BIGINT NOT NULL REFERENCES users (id), number BIGINT NOT NULL, data {bytes} NOT NULL, PRIMARY KEY (user_id, number));

ALTER TABLE problems ADD COLUMN error TEXT NOT NULL DEFAULT '';
ALTER TABLE rejudges ADD COLUMN author TEXT NOT NULL DEFAULT '';
ALTER TABLE rejudges ADD COLUMN problem_version TEXT NOT NULL DEFAULT '';
UPDATE rejudges SET problem_version = coalesce((SELECT version FROM problems p WHERE p.id = rejudges.problem AND NOT EXISTS
  (SELECT 1 FROM proposals WHERE rejudge = rejudges.id AND proposals.problem_version <> p.version)), '') WHERE state = 'open'
)");
}

/// A user that a roster names has no token until one is made, so being revoked is recorded by itself.
/// `sponsor` is the course whose teacher invited them last.
void add_credentials(Database& database) {
  execute_all(database, R"(
ALTER TABLE users ADD COLUMN revoked BIGINT NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN password_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN sponsor TEXT NOT NULL DEFAULT '';
UPDATE users SET revoked = 1 WHERE token_hash IS NULL;
CREATE TABLE sign_in_attempts (name_hash TEXT PRIMARY KEY, attempts BIGINT NOT NULL, expires_at BIGINT NOT NULL);
CREATE INDEX sign_in_attempts_by_expiry ON sign_in_attempts (expires_at);
CREATE TABLE tickets (secret_hash TEXT PRIMARY KEY, purpose TEXT NOT NULL, content TEXT NOT NULL, expires_at BIGINT NOT NULL);
CREATE INDEX tickets_by_expiry ON tickets (expires_at);
CREATE TABLE identities (
  issuer TEXT NOT NULL, subject TEXT NOT NULL, user_id BIGINT NOT NULL REFERENCES users (id),
  PRIMARY KEY (issuer, subject), UNIQUE (user_id, issuer));
CREATE TABLE own_keys (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE lti_contexts (
  id {id}, issuer TEXT NOT NULL, client_id TEXT NOT NULL, context TEXT NOT NULL, course TEXT NOT NULL REFERENCES courses (id),
  roster_url TEXT NOT NULL, line_items_url TEXT NOT NULL, due_at BIGINT NOT NULL DEFAULT 0, error TEXT NOT NULL DEFAULT '',
  UNIQUE (issuer, client_id, context));
CREATE TABLE lti_learners (
  context BIGINT NOT NULL REFERENCES lti_contexts (id), user_id BIGINT NOT NULL REFERENCES users (id), subject TEXT NOT NULL,
  PRIMARY KEY (context, user_id));
CREATE TABLE line_items (
  id {id}, context BIGINT NOT NULL REFERENCES lti_contexts (id), url TEXT NOT NULL, assignment TEXT NOT NULL,
  revision BIGINT NOT NULL DEFAULT 0, due_at BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '', UNIQUE (context, url));
CREATE TABLE returned_grades (
  line_item BIGINT NOT NULL REFERENCES line_items (id), user_id BIGINT NOT NULL, grade TEXT NOT NULL,
  PRIMARY KEY (line_item, user_id))
)");
}

void upgrade_to_3(Database& database) {
  add_courses(database);
  add_credentials(database);
  merge_queues(database);
  count_outcomes(database);
  execute_all(database, R"(
CREATE TABLE sessions (
  secret_hash TEXT PRIMARY KEY, user_id BIGINT NOT NULL REFERENCES users (id), expires_at BIGINT NOT NULL);
CREATE INDEX sessions_by_user ON sessions (user_id, expires_at);
ALTER TABLE problems ADD COLUMN origin TEXT NOT NULL DEFAULT '';
CREATE TABLE health (checks BIGINT NOT NULL);
INSERT INTO health VALUES (0)
)");
}

/// A job is now for a submission or for a run, and has 0 for the other. SQLite drops a reference only by
/// making the table anew.
void add_runs(Database& database) {
  execute_all(database, R"(
CREATE TABLE runs (
  id {id}, user_id BIGINT NOT NULL REFERENCES users (id), problem TEXT NOT NULL, request TEXT NOT NULL,
  result TEXT NOT NULL DEFAULT '', made_at BIGINT NOT NULL);
CREATE INDEX runs_by_user ON runs (user_id, id);
CREATE INDEX runs_by_age ON runs (made_at);
CREATE TABLE support_files (
  id {id}, user_id BIGINT NOT NULL REFERENCES users (id), name TEXT NOT NULL, size BIGINT NOT NULL, data {bytes} NOT NULL,
  UNIQUE (user_id, name));
ALTER TABLE jobs RENAME TO old_jobs;
CREATE TABLE jobs (
  id {id}, kind BIGINT NOT NULL DEFAULT 0, submission BIGINT NOT NULL, run BIGINT NOT NULL DEFAULT 0, user_id BIGINT NOT NULL,
  problem TEXT NOT NULL, problem_version TEXT NOT NULL DEFAULT '', language TEXT NOT NULL, rejudge BIGINT NOT NULL,
  turn BIGINT NOT NULL, claims BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0, worker TEXT NOT NULL DEFAULT '',
  touched_at BIGINT NOT NULL DEFAULT 0, free_at BIGINT NOT NULL DEFAULT 0, progress TEXT NOT NULL DEFAULT '');
INSERT INTO jobs (kind, submission, user_id, problem, language, rejudge, turn, claims, failures)
  SELECT kind, submission, user_id, problem, language, rejudge, turn, claims, failures FROM old_jobs ORDER BY id;
DROP TABLE old_jobs;
CREATE INDEX jobs_in_order ON jobs (language, kind, turn, id);
CREATE INDEX jobs_by_turn ON jobs (kind, turn);
CREATE INDEX jobs_claimed ON jobs (kind, turn) WHERE claims > 0;
CREATE INDEX jobs_by_user ON jobs (user_id, kind, turn);
CREATE INDEX jobs_by_rejudge ON jobs (rejudge);
CREATE UNIQUE INDEX jobs_by_submission ON jobs (submission, kind, rejudge, run);
ALTER TABLE users RENAME COLUMN paid_until TO burst_refilled_at
)");
}

}  // namespace

std::vector<Migration> schema_migrations() {
  return {create_tables, add_explanations, upgrade_to_3, add_runs};
}

void migrate(Database& database, const std::vector<Migration>& migrations) {
  database.query("CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL)");
  std::int64_t version = database.query("SELECT coalesce(max(version), 0) FROM schema_version")[0].integer(0);
  if (version > std::ssize(migrations)) {
    throw InputError(
        fmt::format("the database has schema version {}, and this grader knows only up to {}; upgrade it",
                    version, migrations.size()));
  }
  while (version < std::ssize(migrations)) {
    migrations[version](database);
    database.query("INSERT INTO schema_version VALUES (?)", {++version});
  }
}

}  // namespace grader
