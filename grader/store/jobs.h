#pragma once

// The queue. A worker claims a job for the length of a lease, and renews it while it lives. Each claim
// has a number, and only the latest can finish the job. So a dead worker's job goes to another, a late
// result is discarded, and every submission gets exactly one.

#include "core/grade.h"
#include "store/store.h"

namespace grader {

struct WorkerCard {
  /// Unique to one process.
  std::string name;
  Strings languages;
  std::int64_t slots = 0;
  Milliseconds lease = std::chrono::seconds(10);
};

struct Job {
  std::int64_t id = 0;
  std::int64_t submission = 0;
  /// Zero for a first judging.
  std::int64_t rejudge = 0;
  /// This claim's number, from 1.
  std::int64_t claim = 0;
  /// How many earlier claims ended in a judge error.
  std::int64_t failures = 0;
  std::string problem;
  std::string problem_version;
  std::string language;
  bool run_all = false;
};

/// The next job in one of the worker's languages whose problem is published. First judgings come before
/// rejudges.
std::optional<Job> claim_job(Store& store, const WorkerCard& worker);
/// Says that the worker lives, and extends its hold on those jobs.
void renew_leases(Store& store, const WorkerCard& worker, const std::vector<Job>& jobs);
void record_progress(Store& store, const Job& job, const Grade& so_far);
/// False if the claim is no longer the latest, and nothing was stored. With `explain`, a first judging
/// then waits for a counterexample.
bool finish_job(Store& store, const Job& job, const Grade& grade, bool explain = false);
/// Counts a failure, and lets any worker try again after `delay`.
void retry_job(Store& store, const Job& job, Milliseconds delay);
void retire_worker(Store& store, const std::string& name);
/// For when every earlier worker is known to be dead.
void end_all_leases(Store& store);

struct QueueState {
  std::int64_t queued = 0;
  std::int64_t running = 0;
  std::int64_t rejudging = 0;
  /// Of the oldest submission without a result.
  Milliseconds longest_wait{};
  /// Those heard from lately.
  std::vector<WorkerCard> workers;
};

QueueState queue_state(Store& store);

}  // namespace grader
