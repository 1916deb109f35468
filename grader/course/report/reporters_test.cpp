#include "course/report/reporters.h"

#include <gmock/gmock.h>

#include "io/files.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Reporters = FakeJudging;

TEST_F(Reporters, NamesStayTextInSpreadsheetsAndFileNames) {
  hand_in({{"a/sum.c", kRightSum}, {"b/sum.c", kRightSum}});
  batch({.roster = home.write("roster.csv",
                              "id,name,login\n../x,\"=HYPERLINK(\"\"x\"\")\",a\n007,\"박, 미나\",b\n")});
  EXPECT_THAT(report("grades.csv"), testing::StartsWith("\xef\xbb\xbfid,name,score"));
  EXPECT_THAT(report("grades.csv"), HasSubstr("\r\n../x,\"'=HYPERLINK(\"\"x\"\")\",100,100,"));
  EXPECT_THAT(report("grades.csv"), HasSubstr("\r\n007,\"박, 미나\",100,100,"));
  EXPECT_TRUE(fs::exists(out / "feedback/_.._x.txt"));
}

}  // namespace
}  // namespace grader
