#include "server/course_gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/grade.h"
#include "core/gradebook.h"
#include "core/member.h"
#include "core/strings.h"
#include "core/submission.h"
#include "course/analysis/mistakes.h"
#include "course/analysis/similar_pairs.h"
#include "course/course.h"
#include "course/grade_status.h"
#include "course/policy/mark.h"
#include "course/policy/policy.h"
#include "course/report/student_json.h"
#include "io/calendar.h"
#include "io/files.h"
#include "io/json.h"
#include "plugin/registry.h"
#include "store/courses.h"
#include "store/jobs.h"
#include "store/problem_key.h"
#include "store/store.h"
#include "store/submissions.h"

namespace grader {

CourseGradebook::CourseGradebook(Store& store, const Course& course, const CourseAssignment& assignment,
                                 std::vector<StudentMark> marks)
    : store_(store),
      assignment_(assignment),
      marks_(std::move(marks)),
      book_{.title = assignment.title,
            .layout = "grader",
            .canvas_column = assignment.canvas_column,
            .canvas_maximum = assignment.canvas_maximum,
            .worksheet = assignment.worksheet,
            .max_score = assignment.policy.max_score(),
            .rubric = assignment.policy.rubric} {
  for (std::size_t i = 0; i < assignment.problems.size(); ++i)
    book_.problems.push_back(
        {assignment.problems[i].id, assignment.problems[i].title, assignment.policy.weights[i]});
  for (const StudentMark& marked : marks_) book_.students.push_back(student_for(marked));
  for (const std::string& warning : warnings_of_lost_work(store, course, assignment.id))
    book_.notes.push_back({.text = warning});
}

std::optional<std::int64_t> CourseGradebook::submission_of(const StudentMark& marked,
                                                           std::size_t problem) const {
  const std::optional<std::size_t> attempt = marked.mark.problems[problem].attempt;
  return attempt ? std::optional(marked.attempts[*attempt].stored.id) : std::nullopt;
}

Part CourseGradebook::part_of(const StudentMark& marked, std::size_t problem) const {
  const ProblemMark& result = marked.mark.problems[problem];
  Part part = part_from(result, marked.override, problem);
  if (!result.attempt) return part;
  const StoredAttempt& attempt = marked.attempts[*result.attempt].stored;
  part.submitted = format_instant(attempt.time, assignment_.policy.time_zone);
  if (attempt.verdict) part.grade = stored_grade(store_, attempt.id, true);
  for (std::string& name : source_names(store_, attempt.id)) part.files.push_back({std::move(name)});
  if (part.score) return part;
  Note& note = part.notes.emplace_back(Note{Note::Level::blocking});
  if (result.earned) {
    note.text = "its late days depend on an earlier assignment, where an attempt has no result";
  } else if (part.grade) {
    note.text = "the grader failed";
    note.advice = part.grade->message + "; rejudge once it is mended";
  } else {
    note.text = "an attempt is waiting for " + cause_of_wait(store_, attempt.id);
  }
  return part;
}

Student CourseGradebook::student_for(const StudentMark& marked) const {
  const Member& member = marked.student;
  Student student{.id = member.name,
                  .name = member.full_name.empty() ? member.name : member.full_name,
                  .system_ids = member.system_ids,
                  .team = assignment_.team_of(member.name),
                  .worksheet_row = assignment_.worksheet_rows.contains(member.name)
                                       ? assignment_.worksheet_rows.at(member.name)
                                       : 0,
                  .score = marked.mark.total,
                  .late = marked.mark.late,
                  .comment = marked.override.comment,
                  .rubric = marked.mark.rubric};
  for (std::size_t problem = 0; problem < assignment_.problems.size(); ++problem)
    student.parts.push_back(part_of(marked, problem));
  set_status(student, marked.override.exceptions, !marked.attempts.empty());
  for (std::size_t i = 0; i < student.rubric.size() && !student.is_settled; ++i) {
    if (!student.rubric[i])
      student.notes.push_back({Note::Level::blocking, book_.rubric[i].name + ": not marked yet"});
  }
  if (marked.late_days_spent.least > 0)
    student.notes.push_back({.text = count_of(marked.late_days_spent.least, "late day") + " spent"});
  if (member.has_left) student.notes.push_back({.text = "has left the course"});
  return student;
}

Json CourseGradebook::json_of(std::size_t student) const {
  const StudentMark& marked = marks_[student];
  Json json = student_json(book_, book_.students[student]);
  json.update({{"left", marked.student.has_left},
               {"late_days", marked.late_days_spent.least},
               {"decision", marked.decision},
               {"results", Json::array()}});
  for (std::size_t problem = 0; problem < book_.problems.size(); ++problem) {
    const std::optional<std::int64_t> submission = submission_of(marked, problem);
    json["problems"][problem].update(
        {{"submission", submission ? Json(*submission) : Json()},
         {"attempts", std::ranges::count(marked.attempts, problem, &StudentMark::Attempt::problem)}});
    if (const std::optional<Grade>& grade = book_.students[student].parts[problem].grade)
      json["results"].push_back(*grade);
  }
  return json;
}

void CourseGradebook::analyse(const Registry& registry) {
  for (std::size_t problem = 0; problem < book_.problems.size(); ++problem) {
    std::ranges::move(group_mistakes(book_, problem, nullptr, 1), std::back_inserter(book_.mistakes));
    add_similar_pairs(
        book_, problem, assignment_.problems[problem].starter, registry, [&](std::size_t student) {
          return stored_submission(store_, submission_of(marks_[student], problem).value()).files;
        });
  }
}

void CourseGradebook::put_sources_in(const fs::path& folder) {
  for (std::size_t student = 0; student < marks_.size(); ++student) {
    for (std::size_t problem = 0; problem < book_.problems.size(); ++problem) {
      const std::optional<std::int64_t> submission = submission_of(marks_[student], problem);
      std::vector<StoredFile>& files = book_.students[student].parts[problem].files;
      files.clear();
      for (const SourceFile& file :
           submission ? stored_submission(store_, *submission).files : std::vector<SourceFile>()) {
        const fs::path location = folder / fmt::format("{}-{}", *submission, files.size());
        write_file(location, file.text);
        files.push_back({file.name, location});
      }
    }
  }
}

Strings warnings_of_lost_work(Store& store, const Course& course, const std::string& assignment) {
  Strings current;
  for (const CourseAssignment& each : course.assignments) {
    for (const CourseProblem& problem : each.problems)
      current.push_back(ProblemKey{course.id, each.id, problem.id}.stored());
  }
  Strings warnings;
  for (const auto& [stored, count] : count_by_problem(store, course.id, current)) {
    const ProblemKey key = ProblemKey::of(stored);
    if (count == 0 || (!assignment.empty() && key.assignment != assignment)) continue;
    warnings.push_back(fmt::format("{} to {} in {} no longer count; if it was renamed, {}",
                                   count_of(count, "submission"), key.problem, key.assignment,
                                   course.find(key.assignment) == nullptr
                                       ? "give the assignment 'id: " + key.assignment + "'"
                                       : "give the problem 'aliases: [" + key.problem + "]'"));
  }
  return warnings;
}

}  // namespace grader
