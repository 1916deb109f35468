#include "course/download/teams.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using TeamWork = FakeJudging;

TEST_F(TeamWork, OneMembersUploadCountsForAllInEitherFormOfTheFile) {
  hand_in({{"ann/sum.c", kRightSum}, {"cy/sum.c", kWrongSum}, {"eve/sum.c", kRightSum}});
  for (const char* teams : {"team,id\nRed,ann\nRed,bob\nBlue,cy\nBlue,dee\n",
                            "Group;Member 1;Member 2\nRed;ann;bob\nBlue;dee;cy\n"}) {
    batch({.teams = home.write("teams.csv", teams)});
    EXPECT_EQ(scores(), "ann=100 bob=100 cy=0 dee=0 eve=100");
    EXPECT_EQ(student("bob")["team"], "Red");
    EXPECT_EQ(student("dee")["status"], "graded");
  }
}

TEST_F(TeamWork, AFolderNamedForTheTeamReachesItsMembers) {
  hand_in({{"Team 1/sum.c", kRightSum}, {"team-2/sum.c", kWrongSum}});
  batch({.roster = home.write("roster.csv", "id,name,team\n2,Ann,Team 1\n7,Bob,Team 1\n1,Cy,Team 2\n")});
  EXPECT_EQ(scores(), "1=0 2=100 7=100");
}

TEST_F(TeamWork, DifferentWorkWithinATeamIsLeftToTheTeacher) {
  hand_in({{"ann/sum.c", kRightSum}, {"bob/sum.c", kWrongSum}});
  batch({.teams = home.write("teams.csv", "team,id\nRed,ann\nRed,bob\n")});
  EXPECT_EQ(scores(), "ann=null bob=null");
}

TEST_F(TeamWork, EarlierAttemptsAreSharedEvenIfTheLastOnesAreTheSame) {
  hand_in({{"hw_ann_attempt_2026-03-01-10-00-00_sum.c", kRightSum},
           {"hw_ann_attempt_2026-03-02-10-00-00_sum.c", kWrongSum},
           {"hw_bob_attempt_2026-03-02-11-00-00_sum.c", kWrongSum}});
  assign("{problems: [sum], timezone: UTC, deadline: 2026-03-09 23:59, attempt: best}");
  batch({.teams = home.write("teams.csv", "team,id\nRed,ann\nRed,bob\n")});
  EXPECT_EQ(scores(), "ann=100 bob=100");
}

TEST_F(TeamWork, ATimeMayStandUnderTheTeamsNameAndOneMembersExtensionIsTheTeams) {
  hand_in({{"red/sum.c", kRightSum}, {"blue/sum.c", kRightSum}});
  assign(
      "{problems: [sum], timezone: UTC, deadline: 2026-04-05, late: {penalty: 10%}, extensions: {cy: 1d}}");
  batch({.roster = home.write("roster.csv", "id,team_id\nann,red\nbob,red\ncy,blue\ndee,blue\n"),
         .times = home.write("times.csv", "id,submitted\nred,2026-04-06 10:00\nblue,2026-04-06 10:00\n")});
  EXPECT_EQ(scores(), "ann=90 bob=90 cy=100 dee=100");
}

TEST(TeamNames, SpellingDoesNotMatterButNumbersStayApart) {
  for (const char* name : {"team1", "TEAM-1", " Team – 1 ", "Ｔｅａｍ　１"})
    EXPECT_EQ(team_key(name), team_key("Team 1")) << name;
  EXPECT_NE(team_key("1-12"), team_key("11-2"));
  for (const char* none : {"-", "—", "?", "N/A", "#N/A", "None"}) EXPECT_EQ(team_key(none), "") << none;
}

TEST_F(TeamWork, ATutorialGroupSharesNothing) {
  hand_in({{"ann/sum.c", kRightSum}, {"cy/sum.c", kRightSum}});
  batch({.roster = home.write("roster.csv", "id,group\nann,Monday\nbob,Monday\ncy,Friday\n")});
  EXPECT_EQ(scores(), "ann=100 bob=0 cy=100");
}

TEST_F(TeamWork, MoodlesGroupNumberIsNotAParticipantsNumber) {
  hand_in({{"Red_11_assignsubmission_file/sum.c", kRightSum},
           {"Blue_12_assignsubmission_file/sum.c", kWrongSum}});
  batch({.worksheet = home.write("sheet.csv",
                                 "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
                                 "Participant 11,Ann,Submitted for grading,Blue,,100\n"
                                 "Participant 12,Bob,Submitted for grading,Red,,100\n"
                                 "Participant 13,Cy,Submitted for grading,Red,,100\n")});
  EXPECT_EQ(scores(), "11=0 12=100 13=100");
}

TEST_F(TeamWork, ANamesakeDoesNotTakeTheWorkToAnotherTeam) {
  hand_in({{"kimmin_1_9_sum.c", kRightSum}, {"cy_4_9_sum.c", kWrongSum}});
  batch({.teams =
             home.write("teams.csv", "team,id,name\nRed,1,Kim Min\nRed,2,Bob\nBlue,3,Kim Min\nBlue,4,Cy\n")});
  EXPECT_EQ(scores(), "1=100 2=100 3=0 4=0");
  expect_refusal({.teams = home.write("teams.csv", "team,id,name\nRed,7,Kim Min\nBlue,8,Kim Min\n")},
                 "several members of teams are called Kim Min");
}

}  // namespace
}  // namespace grader
