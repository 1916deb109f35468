#include <csignal>

#include "tests/support/classroom.h"

namespace support {
namespace {

using Policies = Classroom;
const std::string kDeadline = "problems: [sum]\ntimezone: Asia/Seoul\ndeadline: 2026-03-02 23:59\n";

TEST_F(Policies, APenaltyThatLacksItsTimeIsFlagged) {
  hand_in({{"a_1_9_sum.c", kRightSum},
           {"b_LATE_2_9_sum.c", kRightSum},
           {"c_LATE_3_9_sum.c", kRightSum},
           {"d_LATE_4_9_sum.c", kRightSum}});
  assign(kDeadline + "late: {penalty: 25%}\nextensions: {3: 2d}");
  batch();
  EXPECT_EQ(scores(), "1=100 2=75 3=null 4=75");
  assign(kDeadline + "late: {penalty: 10%, per: 1d, max: 30%}\nextensions: {3: 2026-03-04 12:00}");
  EXPECT_THAT(batch().out, HasSubstr("the late penalty depends on when it was handed in"));
  EXPECT_EQ(scores(), "1=100 2=null 3=null 4=null");

  batch({"--times", home.write("times.csv",
                               "ID;Submitted\n1;2026-03-02 23:59:59\n2;2026-03-03T15:00:00Z\n3;2026/3/4 "
                               "11:00\n4;2026-04-01 9:00 AM\n")});
  EXPECT_EQ(scores(), "1=100 2=80 3=100 4=70");
  EXPECT_EQ(student("3")["late"], false);
  expect_refusal(batch_arguments({"--times", home.write("times.csv", "id,time\n\n1,03/02/2026 10:00")}),
                 "times.csv:3: '03/02/2026 10:00'");
}

TEST_F(Policies, MoodlesWorksheetGivesTimesAndTakesGrades) {
  hand_in({{"Mina Park_5120_assignsubmission_file/sum.c", kRightSum}});
  assign(kDeadline + "late: {penalty: 50%}");
  batch();
  EXPECT_EQ(scores(), "5120=null");
  const std::string header =
      "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback "
      "comments\r\n";
  batch({"--worksheet",
         home.write("sheet.csv",
                    header + "Participant 5120,Mina Park,,10.00,\"Tuesday, 3 March 2026, 12:05 AM\",-,\r\n"
                             "Participant 5121,No Show,,10.00,-,-,\r\n")});
  EXPECT_EQ(scores(), "5120=50 5121=0");
  EXPECT_THAT(report("moodle.csv"),
              testing::StartsWith(
                  "\xef\xbb\xbf" + header +
                  "Participant 5120,Mina Park,5,10.00,\"Tuesday, 3 March 2026, 12:05 AM\",-,\"Score: 50"));
  EXPECT_THAT(report("moodle-feedback.zip"), HasSubstr("Mina Park_5120_assignsubmission_file_feedback.txt"));
}

TEST_F(Policies, ACourseSystemsOwnIdBeatsNamesAndOtherIds) {
  hand_in({{"Mina Park_53_assignsubmission_file/sum.c", kRightSum}});
  batch({"--worksheet",
         home.write("sheet.csv",
                    "Identifier,Full name,Status,Grade\nParticipant 51,Mina Park,No submission,\n")});
  EXPECT_EQ(scores(), "51=null 53=100");
  EXPECT_THAT(report("moodle.csv"), HasSubstr("No submission,\r\n"));
  batch({"--worksheet",
         home.write(
             "sheet.csv",
             "Identifier,Status,Grade\nParticipant 51,Submitted for grading,\nParticipant 53,,\nTotal,,\n")});
  EXPECT_EQ(scores(), "51=null 53=100") << "the download may be stale";

  download = home.write("canvas.zip", zipped({{"ohsu_5001_12_sum.c", kRightSum}}));
  batch({"--roster", home.write("roster.csv",
                                "Student,ID,SIS User ID,Section\nPoints Possible,,,\nMina Park,1,5001,A\n")});
  EXPECT_EQ(scores(), "1=null 5001=100");
}

TEST_F(Policies, ARosterShowsWhoHandedInNothing) {
  hand_in({{"007/sum.c", kRightSum}, {"mpark/sum.c", kRightSum}});
  const std::string rows =
      "CS 101 roster;;\r\n;;\r\nSTUDENT ID;Name;E-mail\r\n007;Bond, "
      "J;\r\n;;\r\n0042;박미나;MPark@example.edu\r\n0043;Absent;\r\n";
  for (const std::string& saved : {"\xef\xbb\xbf" + rows, grader::replace_all(rows, ";", "\t")}) {
    batch({"--roster", home.write("roster.csv", saved)});
    EXPECT_EQ(scores(), "007=100 0042=100 0043=0");
    EXPECT_EQ(student("0042")["name"], "박미나");
    EXPECT_EQ(student("0043")["status"], "missing");
  }
  hand_in({{"who/sum.c", kRightSum}});
  batch({"--roster", home / "roster.csv"});
  EXPECT_EQ(scores(), "007=100 0042=100 0043=null who=100") << "the stranger may be the absent student";
  expect_refusal(batch_arguments({"--roster", home.write("roster.csv", "007,Bond\n")}),
                 "expected a header row");
  expect_refusal(batch_arguments({"--roster", home.write("roster.csv", "id,name\n1,\xb0\xa1\n")}),
                 "--encoding");
  expect_refusal(batch_arguments({"--roster", home.write("roster.csv", "id,name\n2.02E+09,A\n")}),
                 "rounded the id");
}

TEST_F(Policies, OverridesSettleAppealsAndSurviveRegrading) {
  hand_in({{"a/sum.c", kWrongSum}, {"b/sum.c", kWrongSum}, {"c/sum.c", kWrongSum}});
  batch();
  home.write("out/fixed.c", kRightSum);
  home.write("out/overrides.yaml", report("overrides.yaml") +
                                       "  a: {score: 85, comment: Appeal upheld.}\n  b: {excused: true}\n"
                                       "  c: {file: fixed.c}\n  d: {name: By Mail, file: fixed.c}\n");
  EXPECT_THAT(batch().out, testing::AllOf(HasSubstr("a: 0 -> 85"), HasSubstr("b: 0 -> excused"),
                                          HasSubstr("(d): absent -> 100")));
  EXPECT_THAT(batch({"--fresh"}).out, Not(HasSubstr("changed")));
  EXPECT_EQ(scores(), "a=85 b=null c=100 d=100");
  EXPECT_THAT(report("grades.csv"), HasSubstr("overridden; Appeal upheld."));
  EXPECT_THAT(report("feedback/a.txt"), HasSubstr("Appeal upheld."));
  EXPECT_THAT(report("canvas.csv"), HasSubstr("b,,b,b,,EX"));
  home.write("out/overrides.yaml", "students: {e: {score: 1}}");
  expect_refusal(batch_arguments(), "overrides.yaml:1: students.e: no one student");
}

TEST_F(Policies, OnlyWhatChangedIsRunAgain) {
  hand_in({{"a/sum.c", kRightSum}, {"b/sum.c", kRightSum + "\n"}, {"c/sum.c", "oops"}});
  EXPECT_THAT(batch().out, HasSubstr("ran 6 tests"));
  EXPECT_THAT(batch().out, HasSubstr("ran 0 tests"));
  hand_in({{"d/sum.c", kRightSum + "\n\n"}});
  EXPECT_THAT(batch().out, HasSubstr("ran 3 tests for 1 of them"));
  home.write("sum/testdata/secret/2.ans", "1\n");
  EXPECT_THAT(batch().out, testing::AllOf(HasSubstr("ran 3 tests for 3 of them"), HasSubstr("a: 100 -> 0")));
  describe("limits: {time: 2s}");
  EXPECT_THAT(batch().out, HasSubstr("ran 9 tests"));
  EXPECT_THAT(batch({"--fresh"}).out, HasSubstr("ran 9 tests"));
}

TEST_F(Policies, AnInterruptedRunKeepsTheOldReportsAndResumes) {
  hand_in({{"a/sum.c", kRightSum}, {"b/sum.c", kRightSum}});
  batch();
  const std::string before = report("grades.json");
  hand_in(
      {{"c/sum.c", kRightSum + "\n"},
       {"d/sum.c",
        "#include <sys/prctl.h>\n" +
            c_program(R"(if (a == 1) prctl(PR_SET_NAME, "slow-student"), sleep(1); printf("%d", a + b);)")}});
  const auto run = start(batch_arguments({"--jobs", "1"}));
  ASSERT_TRUE(eventually([] { return is_running("slow-student"); }));
  kill(run->pid(), SIGKILL);
  finish(*run);
  EXPECT_EQ(report("grades.json"), before);
  EXPECT_THAT(batch().out, HasSubstr("ran 3 tests for 1 of them"));
}

TEST_F(Policies, AJudgeErrorIsBlankReportedAndNeverCached) {
  hand_in({{"a/sum.c", kRightSum}, {"b/sum.py", "print(sum(map(int, input().split())))"}});
  configure("tools: {python3: absent}");
  EXPECT_THAT(batch({}, 3).out, HasSubstr("install the package python3"));
  EXPECT_EQ(scores(), "a=100 b=null");
  EXPECT_THAT(report("grades.csv"), HasSubstr("b,b,,100,judge_error"));
  EXPECT_FALSE(Json::parse(report("gradescope/b/results.json")).contains("score"));
  configure("");
  batch();
  EXPECT_EQ(scores(), "a=100 b=100");
}

TEST_F(Policies, MistakesInTheAssignmentAreNamed) {
  hand_in({{"a/sum.c", kRightSum}});
  for (const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
           {"problems: [sum]\ndeadline: 2026-03-02 23:59",
            "assignment.yaml:2: deadline: '2026-03-02 23:59' has no time zone"},
           {"problems: [sum]\ntimezone: Seoul", "expected a time zone"},
           {"problems: [sum]\nlate: {penalty: 0.1}", "expected a percentage"},
           {"problems: [sum]\nlate: {penalty: 10%, per: 1d}", "deadline: missing"},
           {"problems: [summ]", "problems[1]: unknown problem"},
           {"problems: [sum, sum]", "does not tell this problem from the others"}}) {
    assign(yaml);
    expect_refusal(batch_arguments(), message);
  }
}

}  // namespace
}  // namespace support
