#include "records/term_grades.h"

#include <fmt/format.h>

#include "course/report/reporters.h"
#include "io/csv.h"
#include "io/text.h"
#include "records/student_records.h"

namespace grader {

std::vector<TermRow> term_rows(Store& store, const Course& course) {
  const Instant now = std::chrono::floor<std::chrono::seconds>(store_time(store));
  std::vector<TermRow> rows;
  for_each_assignment(
      store, course, {}, [&](const Assignment& assignment, const std::vector<StudentRecord>& records) {
        for (std::size_t i = 0; i < records.size(); ++i) {
          if (i == rows.size())
            rows.push_back({records[i].student, std::vector<TermRow::Cell>(course.assignments.size())});
          const Standing& standing = records[i].standing;
          const bool has_time =
              now < assignment.schedule.opens ||
              now <= std::max(standing.decision.extension, due_time(assignment.policy, assignment.schedule));
          rows[i].cells[&assignment - course.assignments.data()] = {
              standing.mark.total,
              standing.attempts.size(),
              standing.mark.late.value_or(false),
              standing.decision.excused,
              standing.awaits_marks(),
              has_time && standing.attempts.empty() && !standing.decision.has_marks()};
        }
      });
  return rows;
}

double weight_in_term(const Assignment& assignment) {
  return assignment.term_weight.value_or(assignment.policy.max_score());
}

std::optional<double> term_total(const Course& course, const TermRow& row) {
  double earned = 0;
  double possible = 0;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const double weight = weight_in_term(course.assignments[i]);
    const double most = course.assignments[i].policy.max_score();
    const std::optional<double>& score = row.cells[i].score;
    if (row.cells[i].is_excused || row.cells[i].is_to_come || weight == 0 || most == 0) continue;
    if (!score) return std::nullopt;
    earned += weight * *score / most;
    possible += weight;
  }
  return possible > 0 ? std::optional(100 * earned / possible) : std::nullopt;
}

std::string term_csv(const Course& course, const std::vector<TermRow>& rows) {
  Strings header{"id", "name"};
  for (const Assignment& assignment : course.assignments)
    header.push_back(fmt::format("{} [{}]", assignment.title, format_number(assignment.policy.max_score())));
  header.emplace_back("Term total [100]");
  std::string text = std::string(kByteOrderMark) + csv_row(header);
  for (const TermRow& row : rows) {
    Strings line{row.student.name, row.student.full_name};
    for (const TermRow::Cell& cell : row.cells)
      line.push_back(cell.is_excused ? "excused" : score_text(cell.score));
    line.push_back(score_text(term_total(course, row)));
    text += csv_row(line);
  }
  return text;
}

Gradebook term_gradebook(const Course& course, const std::vector<TermRow>& rows) {
  Gradebook book{.title = "Term total", .layout = "grader", .max_score = 100};
  book.sheets.canvas_column = book.title;
  if (!course.assignments.empty()) book.sheets.roster_header = course.assignments[0].sheets.roster_header;
  for (const TermRow& row : rows) {
    const Member& member = row.student;
    if (!member.has_left)
      book.students.push_back({.id = member.name,
                               .name = member.full_name.empty() ? member.name : member.full_name,
                               .system_ids = member.system_ids,
                               .score = term_total(course, row)});
  }
  return book;
}

}  // namespace grader
