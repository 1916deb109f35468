#include "course/download/hand_ins.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Rosters = FakeJudging;

TEST_F(Rosters, ACourseSystemsOwnIdBeatsNamesAndOtherIds) {
  hand_in({{"Mina Park_53_assignsubmission_file/sum.c", kRightSum}});
  batch({.worksheet = home.write(
             "sheet.csv", "Identifier,Full name,Status,Grade\nParticipant 51,Mina Park,No submission,\n")});
  EXPECT_EQ(scores(), "51=null 53=100");
  EXPECT_THAT(report("moodle.csv"), HasSubstr("No submission,\r\n"));
  batch({.worksheet = home.write(
             "sheet.csv",
             "Identifier,Status,Grade\nParticipant 51,Submitted for grading,\nParticipant 53,,\nTotal,,\n")});
  EXPECT_EQ(scores(), "51=null 53=100") << "the download may be stale";

  download = home.write("canvas.zip", zipped({{"ohsu_5001_12_sum.c", kRightSum}}));
  batch({.roster = home.write("roster.csv",
                              "Student,ID,SIS User ID,Section\nPoints Possible,,,\nMina Park,1,5001,A\n")});
  EXPECT_EQ(scores(), "1=null 5001=100");
}

TEST_F(Rosters, ARosterShowsWhoHandedInNothing) {
  hand_in({{"007/sum.c", kRightSum}, {"mpark/sum.c", kRightSum}});
  const std::string rows =
      "CS 101 roster;;\r\n;;\r\nSTUDENT ID;Name;E-mail\r\n007;Bond, "
      "J;\r\n;;\r\n0042;박미나;MPark@example.edu\r\n0043;Absent;\r\n";
  for (const std::string& saved : {"\xef\xbb\xbf" + rows, replace_all(rows, ";", "\t")}) {
    batch({.roster = home.write("roster.csv", saved)});
    EXPECT_EQ(scores(), "007=100 0042=100 0043=0");
    EXPECT_EQ(student("0042")["name"], "박미나");
    EXPECT_EQ(student("0043")["status"], "missing");
  }
  hand_in({{"who/sum.c", kRightSum}});
  batch({.roster = home / "roster.csv"});
  EXPECT_EQ(scores(), "007=100 0042=100 0043=null who=100") << "the stranger may be the absent student";
  expect_refusal({.roster = home.write("roster.csv", "007,Bond\n")}, "expected a header row");
  expect_refusal({.roster = home.write("roster.csv", "id,name\n1,\xb0\xa1\n")}, "--encoding");
  expect_refusal({.roster = home.write("roster.csv", "id,name\n2.02E+09,A\n")}, "rounded the id");
}

}  // namespace
}  // namespace grader
