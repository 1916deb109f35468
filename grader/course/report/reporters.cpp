#include "course/report/reporters.h"

#include <algorithm>
#include <set>

#include "core/units.h"
#include "io/text.h"

namespace grader {

Gradebook gradebook_of(const Grade& grade, const std::string& title, const std::string& name) {
  const Student student{.id = name,
                        .name = name,
                        .status = grade.score ? GradeStatus::graded : GradeStatus::judge_error,
                        .score = grade.score,
                        .parts = {{.score = grade.score, .grade = grade}}};
  return {.title = title,
          .layout = std::string(kSingleSubmission),
          .max_score = grade.max_score,
          .problems = {{grade.problem, title, grade.max_score}},
          .students = {student}};
}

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

Gradebook gradebook_of_refusal(const GradedProblem& problem, std::optional<double> score,
                               const std::string& reason) {
  const Student student{.id = "upload",
                        .name = "upload",
                        .status = score ? GradeStatus::missing : GradeStatus::unresolved,
                        .score = score,
                        .parts = {{.score = score, .notes = {{Note::Level::blocking, printable(reason)}}}}};
  return {.title = problem.title,
          .layout = std::string(kSingleSubmission),
          .max_score = problem.weight,
          .problems = {problem},
          .students = {student}};
}

std::string shown_output(const Counterexample& example) {
  return first_lines(example.actual, std::ranges::count(example.expected, '\n') + 10);
}

}  // namespace grader
