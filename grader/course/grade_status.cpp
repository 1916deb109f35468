#include "course/grade_status.h"

#include <algorithm>

#include "core/gradebook.h"

namespace grader {

namespace {

Note nothing_handed_in() {
  return {.text = "nothing was handed in"};
}

}  // namespace

Part part_from(const ProblemMark& marked, const Override& override, std::size_t problem) {
  const Exceptions& exceptions = override.exceptions;
  const bool has_own_score = exceptions.scores.contains(problem);
  Part part{
      .score = marked.score,
      .late = marked.late,
      .penalty = has_own_score || exceptions.total || exceptions.excused ? 0 : marked.penalty.value_or(0),
      .overridden = has_own_score,
      .comment = override.parts[problem].comment};
  if (!marked.attempt && !has_own_score) part.notes.push_back(nothing_handed_in());
  return part;
}

void set_status(Student& student, const Exceptions& exceptions, bool handed_in) {
  const auto any_part = [&](const auto& test) { return std::ranges::any_of(student.parts, test); };
  student.overridden =
      exceptions.total || exceptions.excused || exceptions.waive_late || any_part(&Part::overridden);
  if (exceptions.total || exceptions.excused) {
    student.is_settled = true;
    student.status = exceptions.excused ? GradeStatus::excused : GradeStatus::graded;
    for (Part& part : student.parts) part.notes.clear();
  } else if (any_part([](const Part& part) { return !part.score && part.grade && !part.grade->score; })) {
    student.status = GradeStatus::judge_error;
  } else if (!handed_in && !student.overridden) {
    student.status = GradeStatus::missing;
    student.notes.push_back(nothing_handed_in());
    for (Part& part : student.parts) part.notes.clear();
  } else if (!student.score) {
    student.status = GradeStatus::unresolved;
  }
}

}  // namespace grader
