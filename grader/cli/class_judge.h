#pragma once

// The two ways in which `batch` gets a program judged.

#include <deque>
#include <functional>
#include <vector>

#include "client/client.h"
#include "core/grade.h"
#include "core/submission.h"
#include "core/verdict.h"
#include "course/batch/answer_judging.h"
#include "course/model/assignment.h"
#include "judge/judge.h"
#include "search/explainer.h"

namespace grader {

/// Judges and explains in this process. Thread-safe.
class LocalClassJudge {
 public:
  LocalClassJudge(const Assignment& assignment, const JudgeTools& tools, JudgeOptions options);

  Judgement judge(std::size_t problem, const Submission& submission) const {
    return judges_[problem].grade(submission, options_);
  }
  void trust(std::size_t problem, const std::function<std::vector<Submission>()>& load_accepted);
  void explain(std::size_t problem, const Submission& submission, Grade& grade);
  std::vector<Counterexample> try_examples(std::size_t problem, const Submission& submission,
                                           const std::vector<Counterexample>& examples) const {
    return explainers_[problem].failures_on(submission, examples, options_.reuse);
  }

  /// Nothing if the problem can have none, or the grader failed.
  std::optional<Audit> audit(std::size_t problem, std::size_t programs,
                             const std::function<Submission(std::size_t)>& load, const Strings& leads) const;

 private:
  JudgeOptions options_;
  std::deque<Judge> judges_;
  std::deque<Explainer> explainers_;
};

/// Keeps a reference to `assignment`.
JudgeFunction remote_class_judge(const Assignment& assignment, const Client& client, bool run_all);

}  // namespace grader
