#include "course/model/assignment.h"

#include <algorithm>

#include "core/error.h"

namespace grader {

std::optional<std::size_t> Assignment::index_of(const std::string& problem) const {
  const auto found = std::ranges::find(problems, problem, &AssignedProblem::id);
  return found == problems.end() ? std::nullopt : std::optional<std::size_t>(found - problems.begin());
}

std::size_t Assignment::problem_called(const std::string& name) const {
  Strings ids;
  for (const AssignedProblem& problem : problems) {
    if (contains(problem.names(), name)) return ids.size();
    ids.push_back(problem.id);
  }
  throw InputError("unknown problem; " + suggest(name, ids));
}

void BatchInputs::prefer(const BatchInputs& given) {
  for (const auto text : {&BatchInputs::from, &BatchInputs::encoding}) {
    if (!(given.*text).empty()) this->*text = given.*text;
  }
  for (const auto file : {&BatchInputs::roster, &BatchInputs::times, &BatchInputs::worksheet,
                          &BatchInputs::overrides, &BatchInputs::teams}) {
    if (!(given.*file).empty()) this->*file = given.*file;
  }
  for (const auto& [role, heading] : given.columns) columns[role] = heading;
}

std::int64_t Assignment::any_file_bytes() const {
  std::int64_t most = 0;
  for (const AssignedProblem& problem : problems)
    most = std::max(most, problem.hand_in.takes_folder() ? problem.hand_in.max_bytes : 0);
  return most;
}

}  // namespace grader
