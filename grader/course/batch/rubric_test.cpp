#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Rubrics = FakeJudging;

TEST_F(Rubrics, APartIsNoZeroUntilAPersonMarksIt) {
  hand_in({{"kim/sum.c", kRightSum}, {"lee/sum.c", kRightSum}});
  assign("{problems: [sum], rubric: [{name: style, points: 10}]}");
  batch({.overrides = home.write("overrides.yaml", "students: {kim: {rubric: {style: 8}}}")});
  EXPECT_EQ(scores(), "kim=108 lee=null");
  EXPECT_EQ(grades["max_score"], 110);
  EXPECT_THAT(report("feedback/kim.txt"), HasSubstr("style: 8 of 10"));
  EXPECT_THAT(report("feedback/lee.txt"), HasSubstr("style: not marked yet"));
  expect_refusal({.overrides = home.write("overrides.yaml", "students: {kim: {rubric: {styel: 8}}}")},
                 "did you mean 'style'?");
}

}  // namespace
}  // namespace grader
