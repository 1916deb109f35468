#pragma once

#include "judge/judge.h"
#include "search/search.h"

namespace grader {

/// Finds counterexamples for the students of one problem. Thread-safe. The problem's programs are
/// compiled when first needed, and what is learnt about inputs serves every later search.
class Explainer {
 public:
  /// Keeps a reference to `problem`.
  Explainer(Runner& runner, const Problem& problem) : runner_(runner), problem_(problem) {}

  /// Whether the program ran and failed, and explaining is both possible and turned on.
  bool applies_to(const Grade& grade) const;

  /// Nothing if it does not apply, or if the grader failed: a
  /// grade never depends on this. `reuse` is as for judging.
  std::optional<Counterexample> explain(const Submission& submission, const Grade& grade,
                                        SearchOptions options, Reuse reuse);

  /// The program's verdict on each example, as one letter each.
  std::string verdicts_on(const Submission& submission, const std::vector<Counterexample>& examples,
                          Reuse reuse);

 private:
  Counterexample search_for(const Submission& submission, const Grade& grade, SearchOptions options);

  Runner& runner_;
  const Problem& problem_;
  std::mutex mutex_;
  std::optional<Oracle> oracle_;
  std::optional<InputSource> source_;
};

}  // namespace grader
