#include "records/term_grades.h"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(TermTotal, WeighsSharesLeavesOutExcusesAndWaitsForBlanks) {
  Course course{.assignments = std::vector<Assignment>(2)};
  course.assignments[0].policy.weights = {10};
  course.assignments[1].policy.weights = {30};
  TermRow row{.cells = {{.score = 10}, {.score = 0}}};
  EXPECT_EQ(term_total(course, row), 25);
  course.assignments[0].term_weight = 90;
  EXPECT_EQ(term_total(course, row), 75);
  row.cells[1].is_to_come = true;
  EXPECT_EQ(term_total(course, row), 100);
  row.cells[1] = {};
  EXPECT_EQ(term_total(course, row), std::nullopt);
  row.cells[1].is_excused = true;
  EXPECT_EQ(term_total(course, row), 100);
}

}  // namespace
}  // namespace grader
