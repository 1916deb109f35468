#pragma once

#include <map>

#include "server/loaded_problems.h"
#include "store/explanations.h"
#include "store/jobs.h"

namespace grader {

/// Takes jobs from the store and judges them, on each of the sandbox's slots.
class Worker {
 public:
  /// It takes only the languages whose toolchains are installed.
  Worker(Store& store, Runner& runner, Milliseconds lease);

  /// Returns once stopped and the running jobs are finished. It outlasts a database that is down.
  void run(const std::stop_token& stop);

 private:
  void take_jobs(const std::stop_token& stop);
  void carry_out(const Job& job, const std::stop_token& stop);
  /// Sets `explain` if a counterexample should be looked for.
  Grade judge_job(const Job& job, bool& explain);
  /// One at a time, and only while no submission waits.
  void explain_results(const std::stop_token& stop);
  std::optional<Counterexample> explain(const ExplanationJob& job);
  void keep_leases(const std::stop_token& stop);

  Store& store_;
  Runner& runner_;
  WorkerCard card_;
  LoadedProblems problems_{store_, runner_};

  std::mutex mutex_;
  std::map<std::int64_t, Job> running_;
};

}  // namespace grader
