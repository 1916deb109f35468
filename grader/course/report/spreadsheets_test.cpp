#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using CourseSystems = FakeJudging;

TEST_F(CourseSystems, EachGetsItsOwnIdsAndColumnScaledToItsMaximum) {
  hand_in({{"kim/sum.c", kRightSum}});
  batch({.roster = home.write("roster.csv",
                              "OrgDefinedId,Username,Sum Points Grade <Numeric MaxPoints:20>\n#7,#kim,\n")});
  EXPECT_EQ(report("brightspace.csv"), "OrgDefinedId,Sum Points Grade,End-of-Line Indicator\r\n7,20,#\r\n");
  batch({.roster = home.write("roster.csv", "Username,Student ID,Sum [Total Pts: 10 Score] |55\nkim,7,\n")});
  EXPECT_EQ(report("blackboard.csv"), "Username,Sum [Total Pts: 10 Score] |55\r\nkim,10\r\n");
  batch();
  EXPECT_EQ(report("sakai.csv"), "Student ID,Name,Sum [100]\r\nkim,kim,100\r\n");
}

TEST_F(CourseSystems, AnExcuseInCanvasStays) {
  hand_in({{"kim_101_5001_sum.c", kRightSum}});
  batch(
      {.roster = home.write(
           "roster.csv", "Student,ID,Section,Sum (731)\nPoints Possible,,,20\nKim,101,A,\nLee,102,A,EX\n")});
  EXPECT_THAT(report("canvas.csv"), HasSubstr("Lee,102,,,,EX"));
}

TEST_F(CourseSystems, WhatTheTeacherReturnedInSakaiIsNoWorkInAnyLanguage) {
  hand_in({{"Kim(kim)/timestamp.txt", ""},
           {"Kim(kim)/Adjuntos del envío/a.c", kWrongSum},
           {"Kim(kim)/Adjuntos al comentario/b.c", kRightSum},
           {"Lee(lee)/timestamp.txt", ""},
           {"Lee(lee)/Adjuntos del envío/a.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "kim=0 lee=100");
  hand_in({{"Lee(lee)/Adjuntos al comentario/b.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "kim=null lee=null") << "nothing tells the two folders apart";
}

TEST_F(CourseSystems, ClassroomsFolderAndRosterServeAsTheyAre) {
  download = home.write("hw1-submissions/hw1-ada-codes/sum.c", kRightSum).parent_path().parent_path();
  batch({.roster = home.write("roster.csv",
                              "identifier,github_username,name\nAda Apple,ada-codes,\nCy Cherry,,\n")});
  EXPECT_EQ(student("ada-codes")["name"], "Ada Apple");
  EXPECT_EQ(Json({student("ada-codes")["score"], student("Cy Cherry")["score"]}), Json({100, 0}));
}

TEST_F(CourseSystems, AttemptsBeyondTheLimitDoNotCount) {
  hand_in({{"kim_1.c", kWrongSum}, {"kim_2.c", kRightSum}});
  assign("{problems: [sum], max_attempts: 1}");
  batch({.from = "{student}_{attempt}.*"});
  EXPECT_EQ(scores(), "kim=0");
}

}  // namespace
}  // namespace grader
