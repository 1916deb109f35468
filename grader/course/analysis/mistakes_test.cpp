#include "course/analysis/mistakes.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "core/grade.h"
#include "core/gradebook.h"
#include "core/strings.h"
#include "core/verdict.h"

namespace grader {

namespace {

/// Each program is what it prints for the inputs "0" and "1", whose answers are "ok".
std::vector<std::vector<std::size_t>> groups_of(
    const Table& outputs, const std::function<void(Gradebook&)>& adjust = [](Gradebook&) {}) {
  const auto failures = [&](std::size_t student, const std::vector<Counterexample>&) {
    std::vector<Counterexample> found;
    for (const std::size_t input : {0, 1}) {
      if (outputs[student][input] != "ok")
        found.push_back({true, std::to_string(input), "ok", outputs[student][input], Verdict::wrong_answer});
    }
    return found;
  };
  Gradebook book;
  for (std::size_t i = 0; i < outputs.size(); ++i)
    book.students.push_back({.parts = {{.grade = Grade{.counterexample = failures(i, {}).at(0)}}}});
  adjust(book);
  std::vector<std::vector<std::size_t>> groups;
  for (const CommonMistake& mistake : group_mistakes(book, 0, failures, 1)) {
    groups.push_back(mistake.students);
    for (const std::size_t student : mistake.students)
      EXPECT_EQ(outputs[student][std::stoul(mistake.example.input)], mistake.example.actual);
  }
  return groups;
}

using StudentGroups = std::vector<std::vector<std::size_t>>;

TEST(CommonMistakes, TheSameVerdictsAreNotEnoughAndOneStudentIsNoGroup) {
  EXPECT_EQ(groups_of({{"OK", "OK"}, {"", ""}, {"OK", "OK"}, {"OK", "no"}, {"ok", "no"}}),
            StudentGroups({{0, 2}}));
}

TEST(CommonMistakes, ADiagnosisJoinsThoseWhoShowOneSymptom) {
  const auto diagnose = [](Gradebook& book) {
    for (Student& student : book.students)
      student.parts[0].grade->diagnosis = {"spacing", "only the spacing differs"};
  };
  EXPECT_EQ(groups_of({{"o k", "a"}, {"o k", "b"}, {"ok ", "c"}}, diagnose), StudentGroups({{0, 1}}));
}

TEST(CommonMistakes, OneTeamIsNoGroup) {
  const auto team_up = [](Gradebook& book) { book.students[0].team = book.students[1].team = "red"; };
  EXPECT_EQ(groups_of({{"a", "a"}, {"a", "a"}}, team_up), StudentGroups());
}

}  // namespace

}  // namespace grader
