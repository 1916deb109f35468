// The gradebook of a whole term.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/member.h"
#include "course/model/course.h"
#include "store/store.h"

namespace grader {

/// A student's grade in each assignment, in the course's order.
struct TermRow {
  struct Cell {
    std::optional<double> score;
    std::size_t attempts = 0;
    bool is_late = false;
    bool is_excused = false;
    bool awaits_marks = false;
    /// Whether they have done nothing about it, and still have time.
    bool is_to_come = false;
  };

  Member student;
  std::vector<Cell> cells;
};

std::vector<TermRow> term_rows(Store& store, const Course& course);
double weight_in_term(const Assignment& assignment);
/// Out of 100: the weighted mean of the shares of the assignments that are neither excused nor to come.
/// Nothing while one of those is blank.
std::optional<double> term_total(const Course& course, const TermRow& row);

std::string term_csv(const Course& course, const std::vector<TermRow>& rows);
/// With the total of each present student, for a course system's reporter.
Gradebook term_gradebook(const Course& course, const std::vector<TermRow>& rows);

}  // namespace grader
