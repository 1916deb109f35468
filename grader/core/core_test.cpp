#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/grade.h"
#include "core/problem.h"
#include "core/scoring.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "tests/support/property.h"

namespace grader {
namespace {

TEST(Units, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(parse_duration("1.5 S"), Milliseconds(1500));
  EXPECT_EQ(parse_duration("010ms"), Milliseconds(10));
  EXPECT_EQ(parse_size("128 MB"), 128 * kMiB);
  for (const char* bad :
       {"", "2", "s", "-1s", "1,5s", "1e3s", "1.2.3s", "99999999999999999999s", "2 s later"}) {
    EXPECT_FALSE(parse_duration(bad)) << bad;
  }
  EXPECT_FALSE(parse_number("nan"));
}

TEST(Units, WholeAmountsSurviveBeingShown) {
  support::expect_property([] {
    const Milliseconds time(*rc::gen::inRange(0, 600'000));
    RC_ASSERT(parse_duration(format_duration(time)) == time);
    const std::int64_t bytes =
        *rc::gen::inRange(0, 1024) * *rc::gen::element<std::int64_t>(1, kKiB, kMiB, kGiB);
    RC_ASSERT(parse_size(format_size(bytes)) == bytes);
  });
}

TEST(Scoring, SkippingWhatIsPointlessChangesNeitherScoreNorVerdict) {
  support::expect_property([] {
    const auto coin = [] { return *rc::gen::element(false, true); };
    Problem problem;
    std::vector<Verdict> verdicts;
    // Two trees, each a group with two subgroups or with tests of its own.
    for (std::size_t root = 0, top = 0; root < 2; ++root) {
      const bool nested = coin();
      top = problem.groups.size();
      for (std::size_t i = 0; i < (nested ? 3 : 1); ++i) {
        Group group{.points = nested || coin() ? 12.0 : 0.0,
                    .scoring = *rc::gen::element(Scoring::all_or_nothing, Scoring::per_test, Scoring::average,
                                                 Scoring::highest),
                    .parent = i > 0 ? std::optional(top) : std::nullopt,
                    .stops_at_failure = coin(),
                    .passes = *rc::gen::element(Group::Passes::if_all_do, Group::Passes::if_any_does,
                                                Group::Passes::always)};
        if (top > 0 && coin()) group.needs = {0};
        problem.groups.push_back(group);
        for (int test = 0; test < (nested && i == 0 ? 0 : 3); ++test) {
          problem.tests.push_back({.group = top + i});
          verdicts.push_back(*rc::gen::element(false, false, false, true) ? Verdict::wrong_answer
                                                                          : Verdict::accepted);
        }
      }
    }
    Grade all = blank_grade(problem, "c");
    Grade some = all;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      all.tests[i].verdict = some.tests[i].verdict = verdicts[i];
      for (std::size_t before = 0; before < i; ++before) {
        if (is_failure(some.tests[before].verdict) && makes_pointless(problem, before, i))
          some.tests[i].verdict = Verdict::skipped;
      }
    }
    score_grade(problem, all);
    score_grade(problem, some);
    RC_ASSERT(all.score == some.score && all.verdict == some.verdict);
  });
}

TEST(Strings, NumbersInNamesSortByValue) {
  Strings names{"b", "a10", "a2", "a02x", "a", "a1"};
  std::ranges::sort(names, natural_less);
  EXPECT_EQ(join(names, " "), "a a1 a2 a02x a10 b");
}

TEST(Scoring, AJudgeErrorAnywhereLeavesNoScore) {
  const Problem problem{.groups = {{"all", 10, Scoring::per_test}}, .tests = {{"1"}, {"2"}}};
  Grade grade = blank_grade(problem, "c");
  grade.tests[0].verdict = Verdict::wrong_answer;
  grade.tests[1].verdict = Verdict::judge_error;
  score_grade(problem, grade);
  EXPECT_EQ(grade.verdict, Verdict::judge_error);
  EXPECT_FALSE(grade.score);
}

TEST(StudentView, OfAHiddenTestOnlyTheVerdictIsLeft) {
  const Grade seen = student_view({.verdict = Verdict::wrong_answer,
                                   .time_ms = 77,
                                   .tests = {{.visible = true,
                                              .verdict = Verdict::wrong_answer,
                                              .time_ms = 5,
                                              .message = "shown",
                                              .errors = "shown"},
                                             {.name = "secret",
                                              .verdict = Verdict::runtime_error,
                                              .time_ms = 77,
                                              .memory_kib = 77,
                                              .message = "secret",
                                              .errors = "secret"}}});
  EXPECT_EQ(seen.tests[0].message + seen.tests[0].errors, "shownshown");
  const TestResult& hidden = seen.tests[1];
  EXPECT_EQ(hidden.verdict, Verdict::runtime_error);
  EXPECT_FALSE(contains(hidden.name + hidden.message + hidden.errors, "secret"));
  EXPECT_EQ(hidden.time_ms + hidden.memory_kib, 0);
  EXPECT_EQ(seen.time_ms, 5);
}

TEST(StudentView, AJudgeErrorCostsNoAttemptAndSoTellsNothing) {
  const Grade seen =
      student_view({.verdict = Verdict::judge_error,
                    .message = "secret",
                    .tests = {{.verdict = Verdict::accepted},
                              {.visible = true, .verdict = Verdict::judge_error, .message = "secret"}}});
  EXPECT_EQ(seen.tests[0].verdict, Verdict::skipped);
  EXPECT_FALSE(contains(seen.message + seen.tests[1].message, "secret"));
}

}  // namespace
}  // namespace grader
