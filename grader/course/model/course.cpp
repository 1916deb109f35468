#include "course/model/course.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"

namespace grader {

std::vector<const Assignment*> Course::by_deadline() const {
  std::vector<const Assignment*> ordered;
  ordered.reserve(assignments.size());
  for (const Assignment& each : assignments) ordered.push_back(&each);
  std::ranges::stable_sort(ordered, {}, [](const Assignment* each) { return each->policy.deadline; });
  return ordered;
}

const Assignment* Course::find(const std::string& assignment) const {
  const auto found = std::ranges::find(assignments, assignment, &Assignment::id);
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
