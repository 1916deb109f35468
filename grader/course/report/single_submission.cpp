#include "course/report/single_submission.h"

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

}  // namespace grader
