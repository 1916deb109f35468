#include "author/regen.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Regenerating = FakeJudging;

TEST_F(Regenerating, ThePlanNamesWhatDiffersAndWritesNothing) {
  add_files({{"testdata/secret/1.ans", "31\n"}, {"testdata/secret/3.in", "2 2\n"}});
  const RegenPlan plan = plan_regen(descriptor(), tools);
  EXPECT_EQ(plan.changed, Strings{"secret/1"});
  EXPECT_EQ(plan.added, Strings{"secret/3"});
  EXPECT_FALSE(fs::exists(home / "sum/testdata/secret/3.ans"));
  update_folder(descriptor().testdata, plan.changes);
  EXPECT_EQ(read(home / "sum/testdata/secret/3.ans"), "4\n");
  EXPECT_TRUE(plan_regen(descriptor(), tools).up_to_date());
}

TEST_F(Regenerating, OnlyAnAnswerThatItMadeIsRemoved) {
  update_folder(descriptor().testdata, plan_regen(descriptor(), tools).changes);
  fs::remove(home / "sum/testdata/secret/2.in");
  EXPECT_EQ(plan_regen(descriptor(), tools).removed, Strings{"secret/2"});
  add_files({{"testdata/secret/mine.ans", "1\n"}});
  EXPECT_THAT(refusal_of([&] { plan_regen(descriptor(), tools); }),
              HasSubstr("mine.ans: this answer has no input"));
}

}  // namespace
}  // namespace grader
