#include "server/loaded_problems.h"

#include "store/problems.h"

namespace grader {

std::shared_ptr<LoadedProblem> LoadedProblems::load(const std::string& problem, const std::string& version,
                                                    bool refetch) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<LoadedProblem>& known = by_id_[problem];
  if (refetch || !known || known->problem.version != version) {
    known = std::make_shared<LoadedProblem>(runner_, fetch_snapshot(store_, version, runner_.state()));
  }
  return known;
}

}  // namespace grader
