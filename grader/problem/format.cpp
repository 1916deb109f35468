#include "problem/format.h"

#include <algorithm>

#include "core/bundled.h"

namespace grader {

const ProblemFormat* format_of(const fs::path& folder) {
  const ProblemFormat* best = nullptr;
  for (const ProblemFormat& format : Bundled<ProblemFormat>::all()) {
    if ((best == nullptr || format.precedence > best->precedence) && format.recognises(folder))
      best = &format;
  }
  return best;
}

std::string signs_of_a_problem() {
  Strings signs;
  for (const ProblemFormat& format : Bundled<ProblemFormat>::all()) signs.push_back(format.sign);
  std::ranges::sort(signs);
  return join(signs, " or ");
}

}  // namespace grader
