#include "course/report/reporters.h"

#include <algorithm>
#include <set>

#include "core/units.h"
#include "io/text.h"

namespace grader {

Strings file_stems(const Gradebook& book) {
  Strings stems;
  std::set<std::string> taken;
  for (const Student& student : book.students) {
    std::string stem = excerpt(student.id, 120);
    std::ranges::replace_if(
        stem,
        [](char letter) {
          return contains("/\\:*?\"<>|\t", {&letter, 1});
        },
        '_');
    if (stem.empty() || contains(".-~ ", stem.substr(0, 1))) stem.insert(0, "_");
    std::string unique = stem;
    for (int copy = 2; !taken.insert(lower(unique)).second; ++copy)
      unique = stem + "-" + std::to_string(copy);
    stems.push_back(unique);
  }
  return stems;
}

std::string score_text(std::optional<double> score) {
  return score ? format_number(*score) : "";
}

std::string shown_output(const Counterexample& example) {
  return first_lines(example.actual, std::ranges::count(example.expected, '\n') + 10);
}

}  // namespace grader
