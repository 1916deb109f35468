#include "judge/test_queue.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "core/scoring.h"
#include "io/json.h"
#include "tests/support/property.h"

namespace grader {
namespace {

Grade finish_in_order(const Problem& problem, const std::vector<Verdict>& truth,
                      const std::vector<std::size_t>& order, bool run_all) {
  Grade grade = blank_grade(problem, "c");
  TestQueue queue(problem, grade.tests, run_all, nullptr);
  for (const std::size_t i : order) queue.finish(i, {.verdict = truth[i]});
  score_grade(problem, grade);
  return grade;
}

TEST(TestQueue, NeitherOrderNorSkippingChangesTheGrade) {
  support::expect_property([](unsigned seed) {
    std::mt19937 random(seed);
    Problem problem;
    std::vector<Verdict> truth;
    for (std::size_t group = 0; group < 4; ++group) {
      problem.groups.push_back({"g", static_cast<double>(random() % 3), static_cast<Scoring>(random() % 2)});
      for (auto left = random() % 3 + 1; left > 0; --left) {
        problem.tests.push_back({.group = group});
        truth.push_back(random() % 3 != 0 ? Verdict::accepted : static_cast<Verdict>(1 + random() % 5));
      }
    }
    std::vector<std::size_t> order(truth.size());
    std::iota(order.begin(), order.end(), 0);
    const Grade full = finish_in_order(problem, truth, order, true);
    const Grade one_by_one = finish_in_order(problem, truth, order, false);
    std::ranges::shuffle(order, random);
    const Grade shuffled = finish_in_order(problem, truth, order, false);
    RC_ASSERT(shuffled.verdict == full.verdict && *shuffled.score == *full.score);
    RC_ASSERT(
        std::ranges::equal(shuffled.tests, one_by_one.tests, {}, &TestResult::verdict, &TestResult::verdict));
  });
}

TEST(TestQueue, AFailureThatIsItselfSkippedCancelsNothing) {
  const Problem chain{.groups = {{.points = 1}, {.points = 1, .needs = {0}}, {.points = 1, .needs = {1}}},
                      .tests = {{.group = 0}, {.group = 1}, {.group = 2}}};
  const std::vector truth{Verdict::wrong_answer, Verdict::wrong_answer, Verdict::accepted};
  EXPECT_EQ(Json(finish_in_order(chain, truth, {1, 2, 0}, false)),
            Json(finish_in_order(chain, truth, {0, 1, 2}, false)));
}

}  // namespace
}  // namespace grader
