#pragma once

#include "search/explainer.h"
#include "store/store.h"

namespace grader {

struct LoadedProblem {
  LoadedProblem(Runner& runner, Problem snapshot)
      : problem(std::move(snapshot)), explainer(runner, problem) {}
  const Problem problem;
  Explainer explainer;
};

/// The version of each problem that a worker used last, fetched from the store. Thread-safe.
class LoadedProblems {
 public:
  LoadedProblems(Store& store, Runner& runner) : store_(store), runner_(runner) {}
  std::shared_ptr<LoadedProblem> load(const std::string& problem, const std::string& version, bool refetch);

 private:
  Store& store_;
  Runner& runner_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LoadedProblem>> by_id_;
};

}  // namespace grader
