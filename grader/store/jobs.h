#pragma once

// The queue. A worker claims a job for the length of a lease, and renews it while it lives. Each claim
// has a number, and only the latest can finish the job. So a dead worker's job goes to another, a late
// result is discarded, and every submission gets exactly one.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grade.h"
#include "core/strings.h"
#include "core/units.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

struct WorkerInfo {
  /// Unique to one process.
  std::string name;
  Strings languages;
  std::int64_t slots = 0;
  Milliseconds lease = std::chrono::seconds(10);
};

/// The database holds these numbers.
enum class JobKind : std::int64_t {
  judge = 0,
  rejudge = 1,
  /// Looks for a counterexample, and adds it to the stored result.
  explain = 2,
  /// Runs a program that is not handed in. See runs.h.
  run = 3,
  /// Runs a program for Jobe's API. See jobe/job.h.
  jobe = 4,
  /// Prepares a version of a course. See course_versions.h.
  prepare = 5,
  /// Compares a problem's programs with full marks with its reference. See audits.h.
  audit = 6,
};

inline std::int64_t number_of(JobKind kind) {
  return static_cast<std::int64_t>(kind);
}

/// An SQL condition on jobs.
inline std::string is_of_kind(JobKind kind) {
  return "kind = " + std::to_string(number_of(kind));
}

/// Stands among a worker's languages if it can have environments. A job in one needs nothing else of its
/// worker.
inline constexpr const char* kAnyEnvironment = "environment";

/// An SQL expression for a job's `language`, from one for its program's, in a query that has a column
/// `problem`.
inline std::string what_worker_needs(const std::string& language) {
  return "CASE WHEN problem IN (SELECT id FROM problems WHERE has_environment = 1) THEN 'environment' ELSE " +
         language + " END";
}

struct Job {
  std::int64_t id = 0;
  JobKind kind = JobKind::judge;
  /// Each is zero for the kinds that have none.
  std::int64_t submission = 0;
  std::int64_t run = 0;
  std::int64_t rejudge = 0;
  /// This claim's number, from 1.
  std::int64_t claim = 0;
  /// How many earlier claims ended in a judge error.
  std::int64_t failures = 0;
  /// The problem's id in the store, its name, and the course that has it.
  std::string problem;
  std::string problem_name;
  std::string course;
  std::string problem_version;
  std::string language;
  bool run_all = false;
};

/// Queues a first judging, behind at most one job of each other user.
void add_judging(Database& database, std::int64_t submission, std::int64_t user);
/// The same among runs.
void add_run_job(Database& database, JobKind kind, std::int64_t run, const std::string& language,
                 std::int64_t user);
/// Whether `claim_job` would find one.
bool has_waiting_job(Store& store, const WorkerInfo& worker, JobKind kind);
/// The next job of that kind in one of the worker's languages whose problem is published. Its cost does not
/// grow with the queue.
std::optional<Job> claim_job(Store& store, const WorkerInfo& worker, JobKind kind);
/// The same for an explanation, or else an audit, but nothing while a submission waits.
std::optional<Job> claim_explanation(Store& store, const WorkerInfo& worker);

/// Says that the worker lives, and extends its hold on those jobs.
void renew_leases(Store& store, const WorkerInfo& worker, const std::vector<Job>& jobs);
void record_progress(Store& store, const Job& job, const Grade& so_far);
/// False if the claim is no longer the latest, and nothing was stored. With `explain`, a first judging
/// then waits for a counterexample.
bool finish_job(Store& store, const Job& job, const Grade& grade, bool explain = false);
/// Takes the job off the queue, if this claim is the latest.
bool remove_job(Database& database, const Job& job);
/// Counts a failure, and lets any worker try again after `delay`.
void retry_job(Store& store, const Job& job, Milliseconds delay);
/// What a submission that is not being judged waits for, to follow "waiting for".
std::string cause_of_wait(Store& store, std::int64_t submission);
/// Of those heard from lately.
Strings languages_of_workers(Store& store);
bool awaits_explanation(Store& store, std::int64_t submission);
void retire_worker(Store& store, const std::string& name);
/// For when every earlier worker is known to be dead.
void end_all_leases(Store& store);

/// An SQL condition on `jobs`: no lease or delay holds the job. One that was set in the future holds nothing,
/// since the clock has gone back.
inline constexpr std::string_view kJobIsFree = "(free_at <= {now} OR touched_at > {now} + 5000)";

struct QueueState {
  std::int64_t queued = 0;
  std::int64_t running = 0;
  std::int64_t rejudging = 0;
  /// Of the oldest submission without a result.
  Milliseconds longest_wait{};
  /// Those heard from lately.
  std::vector<WorkerInfo> workers;
};

QueueState queue_state(Store& store);

}  // namespace grader
