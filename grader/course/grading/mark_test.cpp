

#include "course/grading/mark.h"

#include <gmock/gmock.h>

#include <chrono>

namespace grader {
namespace {

using namespace std::chrono_literals;

constexpr Instant kDue(1000h);

JudgedAttempt handed_in(std::optional<double> share, std::chrono::seconds late, std::size_t problem = 0) {
  return {.problem = problem, .share = share, .time = kDue + late};
}

TEST(Mark, EachStartedPeriodAfterTheGraceCostsItsPenaltyUpToTheMost) {
  const Policy policy{
      {80}, kDue, {.penalty = 0.25, .period = Period{1h}, .max_penalty = 0.5, .grace = {10min}}};
  for (const auto& [late, total] : {std::pair{600s, 80}, {601s, 60}, {3600s, 60}, {3601s, 40}, {99999s, 40}})
    EXPECT_EQ(mark(policy, {handed_in(1, late)}).total, total) << late.count();
  EXPECT_EQ(mark(policy, {handed_in(1, 5h)}, {.extension = kDue + 5h}).total, 80);
  EXPECT_EQ(mark(policy, {handed_in(1, 5h)}, {.waive_late = true}).total, 80);
}

TEST(Mark, TheBestAttemptIsTheBestAfterItsPenalty) {
  const std::vector attempts{handed_in(0.25, -2h), handed_in(0.75, -1h), handed_in(1, 1h)};
  for (const auto& [rule, total] :
       {std::pair{AttemptRule::first, 25}, {AttemptRule::best, 75}, {AttemptRule::last, 50}})
    EXPECT_EQ(mark({{100}, kDue, {.penalty = 0.5}, rule}, attempts).total, total);
}

TEST(Mark, WhatIsUnknownLeavesTheTotalBlankUnlessItCannotMatter) {
  const Policy policy{{10, 30}, kDue, {.penalty = 0.1, .period = Period{1h}}, AttemptRule::best};
  EXPECT_FALSE(mark(policy, {handed_in({}, 0s), handed_in(0.5, 0s)}).total);
  EXPECT_EQ(mark(policy, {handed_in({}, 0s), handed_in(1, 0s), handed_in(0.5, 0s, 1)}).total, 25);
  EXPECT_FALSE(mark(policy, {{.share = 1, .marked_late = true}}).total);
  EXPECT_EQ(mark(policy, {{.share = 0, .marked_late = true}}).total, 0);
}

TEST(Mark, ATeachersScoreIsFinal) {
  const Policy policy{{10, 30}, kDue, {.penalty = 0.5}};
  const std::vector attempts{handed_in({}, 1h), handed_in(1, 1h, 1)};
  EXPECT_EQ(mark(policy, attempts, {.scores = {{0, 8}}}).total, 23);
  EXPECT_EQ(mark(policy, attempts, {.total = 39}).total, 39);
  EXPECT_FALSE(mark(policy, {}, {.excused = true}).total);
}

}  // namespace
}  // namespace grader
