#include "course/standing.h"

#include <algorithm>

#include "core/gradebook.h"

namespace grader {

void set_standing(Student& student, const Exceptions& exceptions, bool handed_in) {
  const auto any_part = [&](const auto& test) { return std::ranges::any_of(student.parts, test); };
  student.overridden =
      exceptions.total || exceptions.excused || exceptions.waive_late || any_part(&Part::overridden);
  if (exceptions.total || exceptions.excused) {
    student.is_settled = true;
    student.standing = exceptions.excused ? Standing::excused : Standing::graded;
    for (Part& part : student.parts) part.notes.clear();
  } else if (any_part([](const Part& part) { return !part.score && part.grade && !part.grade->score; })) {
    student.standing = Standing::judge_error;
  } else if (!handed_in && !student.overridden) {
    student.standing = Standing::missing;
    student.notes.push_back(student.parts[0].notes.at(0));
    for (Part& part : student.parts) part.notes.clear();
  } else if (!student.score) {
    student.standing = Standing::unresolved;
  }
}

}  // namespace grader
