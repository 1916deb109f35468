#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/grade.h"
#include "core/submission.h"
#include "core/verdict.h"
#include "judge/judge.h"
#include "judge/submission_run.h"
#include "search/search.h"

namespace grader {

/// Finds counterexamples for the students of one problem. Thread-safe. The problem's programs are
/// compiled when first needed, and what is learnt about inputs serves every later search.
class Explainer {
 public:
  Explainer(const Judge& judge, const JudgeTools& tools) : judge_(judge), tools_(tools) {}

  /// Whether the program ran and failed, and explaining is both possible and turned on.
  bool applies_to(const Grade& grade) const;

  /// Nothing if it does not apply, or if the grader failed: a grade never depends on this. `reuse` is as for
  /// judging.
  std::optional<Counterexample> explain(const Submission& submission, const Grade& grade,
                                        const SearchOptions& options, Reuse reuse);

  /// The program's verdict on each example. Empty if the grader failed.
  std::vector<Verdict> verdicts_on(const Submission& submission, const std::vector<Counterexample>& examples,
                                   Reuse reuse) const;

 private:
  Counterexample search_for(const Submission& submission, const Grade& grade, SearchOptions options);
  /// Hash of all that the outcome of a search depends on.
  std::string key_of(const Submission& submission, const Grade& grade, const SearchOptions& options) const;

  const Judge& judge_;
  JudgeTools tools_;
  std::mutex mutex_;
  std::optional<SearchSpace> space_;
};

}  // namespace grader
