

#include "records/practice_standings.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace grader {
namespace {

TEST(Standings, ShowTheBestScoreUnlessAParkedAttemptCouldBeBetter) {
  const Standings standings = standings_of(
      {{"sum"}}, {{1, "best"}, {2, "parked"}, {3, "perfect"}, {4, "waiting"}, {5, "teacher", "", true}},
      {{1, "sum", Verdict::wrong_answer, 60, 100, 2},
       {1, "sum", Verdict::wrong_answer, 20, 100, 1},
       {2, "sum", Verdict::wrong_answer, 60, 100, 1},
       {2, "sum", Verdict::judge_error, {}, 100, 1},
       {3, "sum", Verdict::judge_error, {}, 100, 1},
       {3, "sum", Verdict::accepted, 100, 100, 1},
       {4, "sum", {}, {}, 0, 1}});
  Strings cells;
  for (const auto& [student, line] : standings.lines)
    cells.push_back(fmt::format("{}={}/{}", student.name, line[0].score.value_or(-1), line[0].attempts));
  EXPECT_EQ(join(cells, " "), "best=60/3 parked=-1/2 perfect=100/2 waiting=-1/1");
}

}  // namespace
}  // namespace grader
