#include "worker/progress_recorder.h"

#include "io/log.h"

namespace grader {

JudgeEvents ProgressRecorder::events() {
  if (job_.kind != JobKind::judge) return {};
  return {[this](const Grade& grade) {
            so_far_ = grade;
            so_far_.verdict = Verdict::skipped;
            so_far_.tests.clear();
          },
          [this](const TestResult& test) { add(test); }};
}

void ProgressRecorder::add(const TestResult& test) {
  so_far_.tests.push_back(test);
  if (std::chrono::steady_clock::now() < next_) return;
  try {
    record_progress(store_, job_, so_far_);
  } catch (const StoreError& error) {
    log_debug(error.what());  // only the final result matters
  }
  next_ = std::chrono::steady_clock::now() + kInterval;
}

}  // namespace grader
