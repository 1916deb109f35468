#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "core/grade.h"
#include "core/verdict.h"
#include "course/report/reporters.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Feedback = FakeJudging;

TEST_F(Feedback, KeepsLeadingSpacesAndClipsEndlessOutput) {
  std::string endless;
  for (int i = 0; i < 10000; ++i) endless += "*\n";
  const Grade grade{
      .verdict = Verdict::wrong_answer,
      .score = 0,
      .counterexample = Counterexample{true, "2\n", "  *\n ***\n", endless, Verdict::wrong_answer}};
  const std::string text = feedback_text({.problems = {{"stars"}}}, {.parts = {{.grade = grade}}});
  EXPECT_THAT(text, HasSubstr("Expected:\n        *\n       ***\n"));
  EXPECT_LT(std::ranges::count(text, '\n'), 50);
}

TEST_F(Feedback, AnOverriddenScoreHasNoPenaltyAndIsNotPending) {
  hand_in({{"a_LATE_1_9_sum.c", kRightSum}, {"b_2_9_sum.pdf", kBinary}});
  assign("{problems: [sum], timezone: UTC, deadline: 2026-03-02 23:59, late: {penalty: 37.5%}}");
  batch();
  EXPECT_THAT(report("feedback/1.txt"), HasSubstr("37.5%"));
  batch({.overrides = home.write("overrides.yaml", "students: {1: {score: 90}, 2: {score: 80}}")});
  EXPECT_THAT(report("feedback/1.txt"), Not(HasSubstr("37.5%")));
  EXPECT_THAT(report("feedback/2.txt"), Not(HasSubstr("not graded yet")));
}

TEST_F(Feedback, CanvasGetsPointsOfItsOwnMaximum) {
  hand_in({{"a_11_9_sum.c", kRightSum}, {"b_12_9_sum.c", kWrongSum}});
  assign("{problems: [sum], title: Lab}");
  batch({.roster = home.write("roster.csv",
                              "Student,ID,SIS User ID,SIS Login ID,Section,Lab (731)\n"
                              "    Points Possible,,,,,10.00\nAnn,11,,ann,A,\nBob,12,,bob,A,\n")});
  EXPECT_THAT(report("canvas.csv"),
              testing::AllOf(HasSubstr("Lab (731)"), HasSubstr(",10\r\n"), Not(HasSubstr("100"))));
}

TEST_F(Feedback, AClassInWhichNothingCompilesNeedsAttention) {
  hand_in(
      {{"a/sum.c", kRightSum + "oops"}, {"b/sum.c", kWrongSum + "oops"}, {"c/sum.c", kRightSum + " oops"}});
  EXPECT_THAT(batch()["notes"].dump(), HasSubstr("compile"));
}

}  // namespace
}  // namespace grader
