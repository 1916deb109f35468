#pragma once

// The queue of judged submissions that wait for a counterexample. It matters less than the jobs, so it is
// simpler: a claim lasts a minute, and one that is lost three times is given up.

#include "store/jobs.h"

namespace grader {

struct ExplanationJob {
  std::int64_t submission = 0;
  /// The result as it is stored.
  Grade grade;
};

/// Of those claimed least often, the oldest in one of the worker's languages. Nothing while a submission in
/// one of them waits to be judged.
std::optional<ExplanationJob> claim_explanation(Store& store, const WorkerCard& worker);

/// Adds the example, if any, to the result, unless a rejudge has replaced that meanwhile: then the new
/// result waits for its own.
void finish_explanation(Store& store, const ExplanationJob& job,
                        const std::optional<Counterexample>& example);

bool awaits_explanation(Store& store, std::int64_t submission);

}  // namespace grader
