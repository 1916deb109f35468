#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "course/grading/late_days.h"
#include "course/grading/mark.h"
#include "course/grading/scoreboard.h"
#include "course/model/policy.h"
#include "course/model/schedule.h"
#include "io/calendar.h"

namespace grader {

namespace {

using namespace std::chrono_literals;

const Instant kNoon = parse_instant("2026-03-02 12:00", "UTC");

TEST(Schedules, TheCloseMovesWithAnExtensionAndExtraTimeGoesByTheExamsLength) {
  const Policy homework{.deadline = kNoon};
  const Schedule schedule{.closes = kNoon + 24h};
  EXPECT_EQ(closing_time(homework, schedule, extended_deadline("2d", homework, schedule)), kNoon + 72h);
  EXPECT_THROW(extended_deadline("2026-03-01 12:00Z", homework, schedule), InputError);
  const Schedule exam{.opens = kNoon - 2h, .closes = kNoon + 59s};
  EXPECT_EQ(with_extra_time(*exam.closes, "50%", {}, exam), kNoon + 1h + 59s);
}

TEST(LateDays, TheFewestAreSpentThatGiveTheBestScore) {
  const Policy policy{.weights = {100},
                      .deadline = kNoon,
                      .late = {.penalty = 0.1, .period = Period{24h, true}},
                      .attempt = AttemptRule::best};
  const auto outcome = [&](const std::vector<JudgedAttempt>& attempts, std::int64_t available) {
    const MarkWithLateDays result = mark_with_late_days(policy, attempts, {}, {available, available});
    EXPECT_EQ(result.spent.least, result.spent.most);
    return std::pair(std::lround(result.mark.total.value()), result.spent.least);
  };
  const JudgedAttempt late{.share = 1, .time = kNoon + 25h};
  EXPECT_THAT(outcome({late}, 5), testing::Pair(100, 2));
  EXPECT_THAT(outcome({late}, 1), testing::Pair(90, 1));
  EXPECT_THAT(outcome({{.share = 1, .time = kNoon}, late}, 5), testing::Pair(100, 0));
  EXPECT_THAT(outcome({{.share = 0, .time = kNoon + 25h}}, 5), testing::Pair(0, 0));
}

TEST(LateDays, AScoreIsAbsentWhileItDependsOnDaysThatAnUnjudgedAttemptMayTake) {
  const Policy policy{.weights = {100},
                      .deadline = kNoon,
                      .late = {.penalty = 0.1, .period = Period{24h, true}},
                      .attempt = AttemptRule::best};
  const auto left_after = [&](const std::vector<JudgedAttempt>& attempts) {
    return LateDays{3, 3}.less(mark_with_late_days(policy, attempts, {}, {3, 3}).spent);
  };
  const auto score = [&](Instant time, LateDays left) {
    return mark_with_late_days(policy, {{.share = 1, .time = time}}, {}, left).mark.total;
  };
  const LateDays in_doubt = left_after({{.time = kNoon + 25h}});
  EXPECT_THAT(in_doubt, testing::FieldsAre(1, 3));
  EXPECT_EQ(score(kNoon + 1h, in_doubt), 100);
  EXPECT_EQ(score(kNoon + 25h, in_doubt), std::nullopt);
  EXPECT_THAT(left_after({{.time = kNoon}, {.share = 1, .time = kNoon + 1h}}), testing::FieldsAre(2, 3));
  EXPECT_THAT(left_after({{.time = kNoon}}), testing::FieldsAre(3, 3));
  EXPECT_THAT(left_after({{.share = 1, .time = kNoon}, {.time = kNoon + 25h}}), testing::FieldsAre(3, 3));
}

TEST(Scoreboards, IcpcCountsRejectionsBeforeTheFirstSuccessAndPointsTheBestShare) {
  using enum Verdict;
  const auto ranked = [&](ScoreboardRules::Kind kind, bool is_frozen) {
    std::vector<ScoreboardRow> rows{
        {"idle"},
        {"slow",
         {{0, kNoon + 1min, compile_error},
          {0, kNoon + 2min, wrong_answer, 0.5},
          {0, kNoon + 10min, accepted, 1},
          {0, kNoon + 11min, wrong_answer}}},
        {"late", {{1, kNoon + 3min, wrong_answer, 0.5}, {0, kNoon + 25min, accepted, 1}}},
        {"waiting", {{0, kNoon + 1min}}}};
    rank_contest(rows, {.weights = {10, 10}},
                 {.opens = kNoon, .scoreboard = ScoreboardRules{.kind = kind, .freeze = kNoon + 20min}},
                 is_frozen);
    Strings lines;
    for (const ScoreboardRow& row : rows)
      lines.push_back(fmt::format("{} {} {} {}", row.rank, row.name, format_number(row.score), row.minutes));
    return join(lines, ", ");
  };
  EXPECT_EQ(ranked(ScoreboardRules::Kind::icpc, false),
            "1 late 1 25, 2 slow 1 30, 3 idle 0 0, 3 waiting 0 0");
  EXPECT_EQ(ranked(ScoreboardRules::Kind::points, false),
            "1 late 15 25, 2 slow 10 10, 3 idle 0 0, 3 waiting 0 0");
  EXPECT_EQ(ranked(ScoreboardRules::Kind::points, true),
            "1 slow 10 10, 2 late 5 3, 3 idle 0 0, 3 waiting 0 0");
}

}  // namespace

}  // namespace grader
