#include "server/worker.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "io/hash.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/judge.h"
#include "store/submissions.h"

namespace grader {
namespace {

using namespace std::chrono_literals;

/// Judge errors before a job is parked as one.
constexpr std::int64_t kMaxFailures = 3;
/// Far more, since a lost claim is nearly always the machine's doing and not the job's.
constexpr std::int64_t kMaxClaims = 30;
constexpr Milliseconds kExplanationBudget = 5s;
constexpr Milliseconds kProgressInterval = 250ms;

std::string worker_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}:{}:{}", printable(host.data()), getpid(), random_secret().substr(0, 4));
}

Grade failed_grade(const Job& job, const std::string& cause) {
  return {.problem = job.problem,
          .problem_version = job.problem_version,
          .language = job.language,
          .message = printable(cause)};
}

/// Stores the tests so far, a few times a second, for pages to show.
class ProgressRecorder {
 public:
  ProgressRecorder(Store& store, const Job& job) : store_(store), job_(job) {}

  JudgeEvents events() {
    return {[this](const Grade& grade) {
              so_far_ = grade;
              so_far_.verdict = Verdict::skipped;
              so_far_.tests.clear();
            },
            [this](const TestResult& test) { add(test); }};
  }

 private:
  void add(const TestResult& test) {
    so_far_.tests.push_back(test);
    const auto now = std::chrono::steady_clock::now();
    if (job_.rejudge != 0 || now < next_) return;
    next_ = now + kProgressInterval;
    try {
      record_progress(store_, job_, so_far_);
    } catch (const StoreError& error) {
      log_debug(error.what());  // only the final result matters
    }
  }

  Store& store_;
  const Job& job_;
  Grade so_far_;
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + kProgressInterval;
};

}  // namespace

Worker::Worker(Store& store, Runner& runner, Milliseconds lease)
    : store_(store), runner_(runner), card_{worker_name(), {}, runner.sandbox().slots(), lease} {
  for (const std::string& id : runner.registry().submission_languages()) {
    try {
      runner.toolchain(runner.registry().languages.at(id));
      card_.languages.push_back(id);
    } catch (const std::exception& error) {
      log_warning(fmt::format("{} submissions will wait for another worker: {}", id, error.what()));
    }
  }
}

void Worker::run(const std::stop_token& stop) {
  log_info(fmt::format("worker {} judges {} on {}", card_.name, join(card_.languages, ", "),
                       count_of(card_.slots, "slot")));
  {
    // These two go on while the last jobs drain.
    const std::jthread leases([this](const std::stop_token& done) { keep_leases(done); });
    const std::jthread listener([this](const std::stop_token& done) { store_.listen(done); });
    std::jthread explaining([this](const std::stop_token& done) { explain_results(done); });
    const std::stop_callback no_more(stop, [&] { explaining.request_stop(); });
    for_each_index(card_.slots, static_cast<int>(card_.slots), [&](std::size_t) { take_jobs(stop); });
  }
  try {
    retire_worker(store_, card_.name);
  } catch (const StoreError& error) {
    log_debug(error.what());  // its entry expires by itself
  }
}

void Worker::keep_leases(const std::stop_token& stop) {
  do {
    std::vector<Job> jobs;
    {
      const std::lock_guard lock(mutex_);
      for (const auto& [id, job] : running_) jobs.push_back(job);
    }
    try {
      renew_leases(store_, card_, jobs);
    } catch (const StoreError& error) {
      log_warning(error.what());
    }
  } while (rest_for(std::min<Milliseconds>(card_.lease / 4, 5s), stop));
}

void Worker::take_jobs(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::uint64_t seen = store_.announcements();
    std::optional<Job> job;
    try {
      job = claim_job(store_, card_);
    } catch (const StoreError& error) {
      log_debug(error.what());  // keep_leases reports it
    }
    if (!job) {
      store_.await_work(seen, 500ms, stop);  // nothing announces a lease that ran out
      continue;
    }
    std::unique_lock lock(mutex_);
    running_[job->id] = *job;
    lock.unlock();
    carry_out(*job, stop);
    lock.lock();
    if (running_[job->id].claim <= job->claim) running_.erase(job->id);
  }
}

void Worker::carry_out(const Job& job, const std::stop_token& stop) {
  std::optional<Grade> grade;
  bool explain = false;
  // A database that is down is not the job's failure, so the job waits for it and keeps its result.
  do {
    try {
      if (!grade) grade = judge_job(job, explain);
      if (grade->verdict == Verdict::judge_error && job.failures + 1 < kMaxFailures &&
          job.claim <= kMaxClaims) {
        log_warning(
            fmt::format("submission {} failed and will be tried again: {}", job.submission, grade->message));
        retry_job(store_, job, (job.failures + 1) * 1s);
      } else if (finish_job(store_, job, *grade, explain)) {
        if (explain) store_.wake_workers();
        log_info(fmt::format("submission {} to {}: {} {}", job.submission, job.problem,
                             code_of(grade->verdict), grade->message));
      } else {
        log_warning(fmt::format(
            "submission {}: the job is no longer this worker's, so its result is discarded", job.submission));
      }
      return;
    } catch (const StoreError& error) {
      log_warning(fmt::format("submission {} waits for the database: {}", job.submission, error.what()));
    }
  } while (rest_for(1s, stop));
}

void Worker::explain_results(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::uint64_t seen = store_.announcements();
    try {
      if (const std::optional<ExplanationJob> job = claim_explanation(store_, card_)) {
        finish_explanation(store_, *job, explain(*job));
        continue;
      }
    } catch (const std::exception& error) {
      log_debug(error.what());  // the claim runs out, and it is tried again
    }
    store_.await_work(seen, 500ms, stop);
  }
}

std::optional<Counterexample> Worker::explain(const ExplanationJob& job) {
  const std::shared_ptr<LoadedProblem> loaded =
      problems_.load(job.grade.problem, job.grade.problem_version, false);
  return loaded->explainer.explain(stored_submission(store_, job.submission), job.grade,
                                   {.budget = kExplanationBudget}, Reuse::builds);
}

Grade Worker::judge_job(const Job& job, bool& explain) {
  if (job.claim > kMaxClaims)
    return failed_grade(job, fmt::format("{} workers stopped while judging it", kMaxClaims));
  try {
    const std::shared_ptr<LoadedProblem> loaded =
        problems_.load(job.problem, job.problem_version, job.failures > 0);
    ProgressRecorder recorder(store_, job);
    // With nothing else to do, one submission's tests use every slot. The sandbox keeps to its total.
    const int threads = queue_state(store_).queued == 0 && job.rejudge == 0 ? runner_.sandbox().slots() : 1;
    Grade grade = judge(runner_, loaded->problem, stored_submission(store_, job.submission),
                        {.run_all = job.run_all, .threads = threads, .events = recorder.events()})
                      .grade;
    explain = loaded->explainer.applies_to(grade);
    return grade;
  } catch (const StoreError&) {
    throw;
  } catch (const std::exception& error) {
    return failed_grade(job, error.what());
  }
}

}  // namespace grader
