#include "course/download/times.h"

#include <gmock/gmock.h>

#include <string>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Times = FakeJudging;

const std::string kDeadline = "problems: [sum]\ntimezone: Asia/Seoul\ndeadline: 2026-03-02 23:59\n";

TEST_F(Times, APenaltyThatLacksItsTimeIsFlagged) {
  hand_in({{"a_1_9_sum.c", kRightSum},
           {"b_LATE_2_9_sum.c", kRightSum},
           {"c_LATE_3_9_sum.c", kRightSum},
           {"d_LATE_4_9_sum.c", kRightSum}});
  assign(kDeadline + "late: {penalty: 25%}\nextensions: {3: 2d}");
  batch();
  EXPECT_EQ(scores(), "1=100 2=75 3=null 4=75");
  assign(kDeadline + "late: {penalty: 10%, per: 1d, max: 30%}\nextensions: {3: 2026-03-04 12:00}");
  EXPECT_THAT(batch().dump(), HasSubstr("the late penalty depends on when it was handed in"));
  EXPECT_EQ(scores(), "1=100 2=null 3=null 4=null");

  batch({.times = home.write("times.csv",
                             "ID;Submitted\n1;2026-03-02 23:59:59\n2;2026-03-03T15:00:00Z\n3;2026/3/4 "
                             "11:00\n4;2026-04-01 9:00 AM\n")});
  EXPECT_EQ(scores(), "1=100 2=80 3=100 4=70");
  EXPECT_EQ(student("3")["late"], false);
  expect_refusal({.times = home.write("times.csv", "id,time\n\n1,03/02/2026 10:00")},
                 "times.csv:3: '03/02/2026 10:00'");
}

TEST_F(Times, ADayIsADayOnTheCoursesClocks) {
  hand_in({{"a/sum.c", kRightSum}, {"b/sum.c", kRightSum}, {"c/sum.c", kRightSum}});
  const std::string berlin = "problems: [sum]\ntimezone: Europe/Berlin\ndeadline: 2026-10-24 18:00\n";
  assign(berlin + "late: {penalty: 10%, per: 1d}\nextensions: {a: 1w}");
  batch({.times = home.write("times.csv",
                             "id,submitted\na,31.10.2026 17:30\nb,25.10.2026 17:30\nc,25.10.2026 18:01\n")});
  EXPECT_EQ(scores(), "a=100 b=90 c=80");
  assign(berlin + "extensions: {a: 2026-10-23 18:00}");
  expect_refusal({}, "before the deadline");
  assign("{problems: [sum], timezone: BST}");
  expect_refusal({}, "an abbreviation");
}

TEST_F(Times, MoodlesExtensionsOverridesAndDraftsCount) {
  for (const std::string number : {"1", "2", "3", "4"})
    hand_in({{"S" + number + "_" + number + "_assignsubmission_file/sum.c", kRightSum}});
  assign(kDeadline + "late: {penalty: 50%}");
  const std::string late = ",,100,\"Wednesday, 4 March 2026, 9:00 AM\",";
  batch({.worksheet = home.write(
             "sheet.csv",
             "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Due date\n"
             "Participant 1,S1,\"Submitted for grading - Extension granted until: Friday, 6 March 2026, 1:00 "
             "PM\"" +
                 late + "-\nParticipant 2,S2,Submitted for grading" + late +
                 "\"Friday, 6 March 2026, 1:00 PM\"\nParticipant 3,S3,Draft (not submitted)" + late +
                 "-\nParticipant 4,S4,Submitted for grading" + late + "-\n")});
  EXPECT_EQ(scores(), "1=100 2=100 3=null 4=50");
}

TEST_F(Times, TheAssignmentNeverShortensMoodlesExtension) {
  hand_in({{"S1_1_assignsubmission_file/sum.c", kRightSum}});
  const fs::path sheet =
      home.write("sheet.csv",
                 "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Due date\n"
                 "Participant 1,S1,,100,2026-03-06 13:20,2026-03-06 13:00\n");
  for (const auto& [extra, score] : {std::pair{"30min", "1=100"}, {"10min", "1=50"}}) {
    assign(kDeadline + "late: {penalty: 50%}\nextensions: {1: 1d}\nextra_time: {1: " + extra + "}");
    batch({.worksheet = sheet});
    EXPECT_EQ(scores(), score);
  }
}

TEST_F(Times, MoodlesWorksheetGivesTimesAndTakesGrades) {
  hand_in({{"Mina Park_5120_assignsubmission_file/sum.c", kRightSum}});
  assign(kDeadline + "late: {penalty: 50%}");
  batch();
  EXPECT_EQ(scores(), "5120=null");
  const std::string header =
      "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback "
      "comments\r\n";
  batch({.worksheet = home.write(
             "sheet.csv", header +
                              "Participant 5120,Mina Park,,10.00,\"Tuesday, 3 March 2026, 12:05 AM\",-,\r\n"
                              "Participant 5121,No Show,,10.00,-,-,\r\n")});
  EXPECT_EQ(scores(), "5120=50 5121=0");
  EXPECT_THAT(report("moodle.csv"),
              testing::StartsWith(
                  "\xef\xbb\xbf" + header +
                  "Participant 5120,Mina Park,5,10.00,\"Tuesday, 3 March 2026, 12:05 AM\",-,\"Score: 50"));
  EXPECT_THAT(report("moodle-feedback.zip"), HasSubstr("Mina Park_5120_assignsubmission_file_feedback.txt"));
}

TEST_F(Times, ANamesakesTimeMakesNobodyLate) {
  hand_in({{"kimmin_1_9_sum.c", kRightSum}});
  assign(kDeadline + "late: {penalty: 50%}");
  batch({.times = home.write("times.csv",
                             "id,name,submitted\n1,Kim Min,2026-03-01 9:00\n2,Kim Min,2026-03-09 9:00\n")});
  EXPECT_EQ(scores(), "1=100");
}

}  // namespace
}  // namespace grader
