#include "judge/test_queue.h"

#include "core/scoring.h"

namespace grader {
namespace {

/// Gives `slot` the outcome in `result`, and keeps the test's own name.
void fill(TestResult& slot, TestResult result) {
  result.name = std::move(slot.name);
  result.group = std::move(slot.group);
  result.visible = slot.visible;
  slot = std::move(result);
}

}  // namespace

TestQueue::TestQueue(const Problem& problem, std::vector<TestResult>& results, bool run_all,
                     Listener on_final)
    : problem_(problem),
      results_(results),
      run_all_(run_all),
      on_final_(std::move(on_final)),
      cancels_(results.size()),
      finished_(results.size()) {}

void TestQueue::finish(std::size_t index, TestResult result) {
  const std::lock_guard lock(mutex_);
  fill(results_[index], std::move(result));
  finished_[index] = true;
  for (; reported_ < results_.size() && finished_[reported_]; ++reported_) {
    if (cancels_[reported_].stop_requested()) fill(results_[reported_], {});
    // Only now is it known that the failure counts, and is not itself skipped after an earlier one.
    if (!run_all_ && is_failure(results_[reported_].verdict) && results_[reported_].share_earned() == 0) {
      for (std::size_t later = reported_ + 1; later < results_.size(); ++later) {
        if (makes_pointless(problem_, reported_, later)) cancels_[later].request_stop();
      }
    }
    if (on_final_) on_final_(results_[reported_]);
  }
}

}  // namespace grader
