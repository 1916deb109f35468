#include "course/batch/selection.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Selecting = FakeJudging;

TEST_F(Selecting, AmbiguityIsNeverAGuessOrAZero) {
  fs::copy(sum, home / "add", fs::copy_options::recursive);
  assign("problems: [{problem: sum, weight: 1}, {problem: add, weight: 1, files: ['b*.c']}]\nlanguages: [c]");
  hand_in({{"both/sum.c", kRightSum},
           {"both/src/b1.c", kRightSum},
           {"half/sum.c", kRightSum},
           {"misnamed/sum.c", kRightSum},
           {"misnamed/second.c", kRightSum + "\n"},
           {"python/sum.py", "print(3)"},
           {"rivals/sum.c", kWrongSum},
           {"rivals/sum_v2.c", kRightSum},
           {"twofold/b_sum.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "both=2 half=1 misnamed=2 python=null rivals=null twofold=2");
  EXPECT_THAT(reason_for("sum_v2.c"), HasSubstr("unclear which program"));
  EXPECT_THAT(student("misnamed")["notes"].dump(), HasSubstr("it was graded since it passes the samples"));
  EXPECT_THAT(reason_for("sum.py"), HasSubstr("not in an allowed language"));

  home.write("out/overrides.yaml",
             "students:\n  rivals: {problems: {sum: {file: sum_v2.c}}}\n  misnamed: {problems: {add: {file: "
             "second.c}}}");
  batch({.overrides = out / "overrides.yaml"});
  EXPECT_EQ(scores(), "both=2 half=1 misnamed=2 python=null rivals=1 twofold=2");
}

TEST_F(Selecting, AProgramThatFitsNoProblemAndFailsTheSamplesIsNoZero) {
  fs::copy(sum, home / "add", fs::copy_options::recursive);
  assign("problems: [sum, add]");
  hand_in({{"kim/sum.c", kRightSum}, {"kim/second.c", printing("9")}, {"lee/sum.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "kim=null lee=100");
  EXPECT_THAT(student("kim")["notes"].dump(), HasSubstr("second.c"));
}

TEST_F(Selecting, TheSamplesChooseAmongProgramsAndTheHiddenTestsNeverDo) {
  hand_in({{"scratch/a.c", printing("hello")},
           {"scratch/b.c", kRightSum},
           {"tested/main.c", kWrongSum},
           {"tested/tests/test_main.c", printing("all tests passed")},
           {"two/a.c", kWrongSum},
           {"two/b.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "scratch=100 tested=0 two=null");
  EXPECT_THAT(student("scratch")["notes"].dump(), HasSubstr("b.c was graded, and not a.c"));
  EXPECT_EQ(student("two")["problems"][0]["files"], Json({"a.c", "b.c"}));
}

TEST_F(Selecting, NobodyVanishesOrGetsAZeroWhileTheirAnswerMayLieUnread) {
  download = home.write("class.zip", zipped({{"binary/sum.exe", kBinary},
                                             {"hidden/.DS_Store", kBinary},
                                             {"newer/sum.c", kWrongSum},
                                             {"newer/final.zip", "cut short"},
                                             {"notepad/sum.c", kWrongSum},
                                             {"notepad/fixed.txt", kRightSum},
                                             {"wrong/sum.c", kWrongSum},
                                             {"wrong/input.txt", "1 2\n"}}));
  batch();
  EXPECT_EQ(scores(), "binary=null hidden=0 newer=null notepad=null wrong=0");
}

}  // namespace
}  // namespace grader
