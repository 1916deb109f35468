#include <gtest/gtest.h>

#include "core/scoring.h"
#include "core/strings.h"

namespace grader {
namespace {

TEST(Units, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(parse_duration("1.5 S"), Milliseconds(1500));
  EXPECT_EQ(parse_duration("010ms"), Milliseconds(10));
  EXPECT_EQ(parse_size("128 MB"), 128 * kMiB);
  for (const char* bad :
       {"", "2", "s", "-1s", "1,5s", "1e3s", "1.2.3s", "99999999999999999999s", "2 s later"}) {
    EXPECT_FALSE(parse_duration(bad)) << bad;
  }
  EXPECT_FALSE(parse_number("nan"));
}

TEST(Strings, NumbersInNamesSortByValue) {
  Strings names{"b", "a10", "a2", "a02x", "a", "a1"};
  std::ranges::sort(names, natural_less);
  EXPECT_EQ(join(names, " "), "a a1 a2 a02x a10 b");
}

TEST(Scoring, AJudgeErrorAnywhereLeavesNoScore) {
  const Problem problem{.groups = {{"all", 10, Scoring::per_test}}, .tests = {{"1"}, {"2"}}};
  Grade grade = blank_grade(problem, "c");
  grade.tests[0].verdict = Verdict::wrong_answer;
  grade.tests[1].verdict = Verdict::judge_error;
  score_grade(problem, grade);
  EXPECT_EQ(grade.verdict, Verdict::judge_error);
  EXPECT_FALSE(grade.score);
}

TEST(StudentView, KeepsVerdictsAndDropsWhatHiddenTestsCouldLeak) {
  const Grade seen = student_view(
      {.verdict = Verdict::judge_error,
       .message = "secret",
       .tests = {{.visible = true, .verdict = Verdict::wrong_answer, .message = "shown", .errors = "shown"},
                 {.verdict = Verdict::runtime_error, .message = "secret", .errors = "secret"},
                 {.visible = true, .verdict = Verdict::judge_error, .message = "secret"}}});
  EXPECT_EQ(seen.tests[0].message + seen.tests[0].errors, "shownshown");
  EXPECT_EQ(seen.tests[1].verdict, Verdict::runtime_error);
  EXPECT_FALSE(contains(seen.message + seen.tests[1].message + seen.tests[1].errors + seen.tests[2].message,
                        "secret"));
}

}  // namespace
}  // namespace grader
