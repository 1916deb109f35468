#pragma once

#include "judge/examiner.h"
#include "judge/input_check.h"

namespace grader {

/// Loose, so that answers can be made before the limits are tuned; `verify` holds a reference to the real
/// ones.
Limits reference_limits(const Program& reference, const Limits& problem);

/// Says whether an input is valid and what its answer is, and remembers that for small ones. Thread-safe.
class Oracle {
 public:
  /// Keeps a reference to `problem`.
  Oracle(Runner& runner, const Problem& problem);

  struct Answer {
    /// Why there is none; empty if there is one.
    std::string obstacle;
    /// Whether the obstacle is the input, and not the reference solver.
    bool invalid = false;
    /// Empty for a problem without a reference solver.
    std::string text;
  };
  Answer answer_to(const std::string& input);

  Runner& runner() const { return runner_; }
  const Problem& problem() const { return problem_; }
  const Program& reference() const { return reference_.value(); }
  const Examiner& examiner() const { return examiner_; }

 private:
  Answer work_out(const std::string& input);

  Runner& runner_;
  const Problem& problem_;
  InputCheck check_;
  Examiner examiner_;
  std::optional<Program> reference_;
  std::mutex mutex_;
  std::map<std::string, Answer> known_;
};

}  // namespace grader
