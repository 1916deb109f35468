#include "core/scoring.h"

#include <algorithm>

namespace grader {

Grade blank_grade(const Problem& problem, const std::string& language) {
  Grade grade{.problem = problem.id, .problem_version = problem.version, .language = language};
  for (const Group& group : problem.groups) {
    grade.groups.push_back({group.name, 0, group.points});
    grade.max_score += group.points;
  }
  for (const TestCase& test : problem.tests) {
    grade.tests.push_back(
        {.name = test.name, .group = problem.groups[test.group].name, .visible = test.visible});
  }
  return grade;
}

bool makes_pointless(const Problem& problem, std::size_t failed, std::size_t other) {
  const Group& group = problem.groups[problem.tests[other].group];
  const bool same_group = problem.tests[failed].group == problem.tests[other].group;
  return group.points == 0 || (same_group && group.scoring == Scoring::all_or_nothing);
}

void score_grade(const Problem& problem, Grade& grade) {
  std::vector<int> tests(problem.groups.size());
  std::vector<int> passed(problem.groups.size());
  for (std::size_t i = 0; i < grade.tests.size(); ++i) {
    const TestResult& test = grade.tests[i];
    ++tests[problem.tests[i].group];
    if (test.verdict == Verdict::accepted) ++passed[problem.tests[i].group];
    grade.time_ms = std::max(grade.time_ms, test.time_ms);
    grade.memory_kib = std::max(grade.memory_kib, test.memory_kib);
  }

  const auto broken = std::ranges::find(grade.tests, Verdict::judge_error, &TestResult::verdict);
  if (broken != grade.tests.end()) {
    grade.verdict = Verdict::judge_error;
    grade.message = "test " + broken->name + ": " + broken->message;
    grade.score.reset();
    return;
  }

  const TestResult* failure = grade.first_failure();
  grade.verdict = failure == nullptr ? Verdict::accepted : failure->verdict;
  double total = 0;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const Group& group = problem.groups[i];
    const double partial = group.scoring == Scoring::per_test ? group.points * passed[i] / tests[i] : 0;
    grade.groups[i].score = passed[i] == tests[i] ? group.points : partial;
    total += grade.groups[i].score;
  }
  grade.score = total;
}

}  // namespace grader
