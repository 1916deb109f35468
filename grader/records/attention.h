// What needs the staff's attention in a course: grades that are blank or out of date, and what would settle
// each.
#pragma once

#include <string>
#include <vector>

#include "course/model/course.h"
#include "store/store.h"

namespace grader {

struct Attention {
  enum class Kind { judge_error, old_tests, unmarked };

  Kind kind = Kind::judge_error;
  std::string assignment;
  /// Empty for `unmarked`.
  std::string problem;
  /// Those whom it concerns.
  Strings students;
};

std::vector<Attention> attention_in(Store& store, const Course& course);

}  // namespace grader
