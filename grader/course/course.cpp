#include "course/course.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"

namespace grader {

std::optional<std::size_t> CourseAssignment::index_of(const std::string& problem) const {
  const auto found = std::ranges::find(problems, problem, &CourseProblem::id);
  return found == problems.end() ? std::nullopt : std::optional<std::size_t>(found - problems.begin());
}

Strings CourseAssignment::teammates_of(const std::string& user) const {
  const std::string team = team_of(user);
  if (team.empty()) return {user};
  Strings names;
  for (const auto& [name, own] : teams) {
    if (own == team) names.push_back(name);
  }
  return names;
}

const CourseAssignment* Course::find(const std::string& assignment) const {
  const auto found = std::ranges::find(assignments, assignment, &CourseAssignment::id);
  return found == assignments.end() ? nullptr : &*found;
}

void require_plain_id(const std::string& id, const std::string& what) {
  if (id.empty() || id != excerpt(trim(id), 100) || id[0] == '.' ||
      id.find_first_of("/\\\t") != std::string::npos)
    throw InputError(
        fmt::format("'{}' cannot be the id of {}; use up to 100 bytes, without slashes or a leading dot",
                    excerpt(id), what));
}

}  // namespace grader
