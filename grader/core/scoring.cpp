#include "core/scoring.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/verdict.h"

namespace grader {
namespace {

using GroupIndex = std::optional<std::size_t>;

double zero_if_unbounded(double points) {
  return std::isinf(points) ? 0 : points;
}

std::vector<double> tests_in_each_group(const Problem& problem) {
  std::vector<double> counts(problem.groups.size());
  for (const TestCase& test : problem.tests) ++counts[test.group];
  return counts;
}

bool is_inside(const Problem& problem, GroupIndex group, std::size_t outer) {
  while (group && *group != outer) group = problem.groups[*group].parent;
  return group.has_value();
}

/// Works through the tests in order, in which each group's are next to each other.
class GroupScores {
 public:
  GroupScores(const Problem& problem, const std::vector<TestResult>& results, const Aggregate& aggregate)
      : problem_(problem),
        results_(results),
        aggregate_(aggregate),
        worths_(test_worths(problem)),
        earned_(problem.groups.size()) {
    while (next_ < results.size()) add_up(next_member_of(std::nullopt));
  }

  const std::vector<Earned>& by_group() const { return earned_; }

 private:
  /// The member of `outer` that holds the next test.
  std::size_t next_member_of(GroupIndex outer) const {
    std::size_t group = problem_.tests[next_].group;
    while (problem_.groups[group].parent != outer) group = problem_.groups[group].parent.value();
    return group;
  }

  Earned take_test(std::size_t group) {
    const TestResult& result = results_[next_++];
    const bool passed = result.verdict == Verdict::accepted;
    return {result.verdict, passed || result.share ? result.share_earned() * worths_[group]
                                                   : problem_.groups[group].failed_test_points};
  }

  Earned add_up(std::size_t index, bool counts = true) {
    const Group& group = problem_.groups[index];
    counts =
        counts && std::ranges::all_of(group.needs, [&](std::size_t need) { return earned_[need].passed(); });
    std::vector<Earned> members;
    while (next_ < results_.size() && is_inside(problem_, problem_.tests[next_].group, index)) {
      const Earned member =
          problem_.tests[next_].group == index ? take_test(index) : add_up(next_member_of(index), counts);
      if (!counts) continue;
      members.push_back(member);
      counts = member.passed() || !group.stops_at_failure;
    }
    if (members.empty()) return {};
    if (group.aggregator_arguments) return earned_[index] = aggregate_(group, members);
    const auto failure = std::ranges::find_if_not(members, &Earned::passed);
    const bool passes =
        failure == members.end() || group.passes == Group::Passes::always ||
        (group.passes == Group::Passes::if_any_does && std::ranges::any_of(members, &Earned::passed));
    std::vector<double> scores;
    std::ranges::transform(members, std::back_inserter(scores), &Earned::score);
    return earned_[index] = {passes ? Verdict::accepted : failure->verdict,
                             std::min(combine(group, scores), group.points)};
  }

  static double combine(const Group& group, const std::vector<double>& scores) {
    if (group.scoring == Scoring::all_or_nothing) return std::ranges::min(scores);
    if (group.scoring == Scoring::highest) return std::ranges::max(scores);
    double total = std::accumulate(scores.begin(), scores.end(), 0.0);
    if (group.scoring == Scoring::average) total /= static_cast<double>(scores.size());
    // Thirds must add up to the whole.
    return std::abs(total - group.points) < 1e-7 ? group.points : total;
  }

  const Problem& problem_;
  const std::vector<TestResult>& results_;
  const Aggregate& aggregate_;
  std::vector<double> worths_;
  std::vector<Earned> earned_;
  std::size_t next_ = 0;
};

}  // namespace

double max_score_of(const std::vector<Group>& groups, const std::vector<CheckSettings>& checks) {
  double total = 0;
  for (const CheckSettings& check : checks) total += check.points.value_or(0);
  for (const Group& group : groups) total += group.parent ? 0 : group.points;
  return zero_if_unbounded(total);
}

std::vector<double> test_worths(const Problem& problem) {
  std::vector<double> worths = tests_in_each_group(problem);
  for (std::size_t i = 0; i < worths.size(); ++i) {
    const Group& group = problem.groups[i];
    worths[i] = group.test_points.value_or(
        group.scoring == Scoring::per_test ? group.points / std::max(worths[i], 1.0) : group.points);
  }
  return worths;
}

Grade blank_grade(const Problem& problem, const std::string& language) {
  Grade grade{.problem = problem.id,
              .problem_version = problem.version,
              .language = language,
              .max_score = problem.cost_range ? problem.cost_range->max_score()
                                              : max_score_of(problem.groups, problem.checks)};
  const std::vector<double> counts = tests_in_each_group(problem);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0)
      grade.groups.push_back({problem.groups[i].name, 0, zero_if_unbounded(problem.groups[i].points)});
  }
  for (const TestCase& test : problem.tests) {
    grade.tests.push_back(
        {.name = test.name, .group = problem.groups[test.group].name, .visible = test.visible});
  }
  return grade;
}

bool makes_pointless(const Problem& problem, std::size_t failed, std::size_t other) {
  const std::size_t own = problem.tests[failed].group;
  const std::size_t later = problem.tests[other].group;
  const Group& group = problem.groups[later];
  const auto needs = [&](std::size_t needed) {
    return [needed](const Group& each) { return std::ranges::count(each.needs, needed) > 0; };
  };
  if (group.points == 0 && !group.parent && std::ranges::none_of(problem.groups, needs(later))) return true;
  const bool settled = group.scoring == Scoring::all_or_nothing && group.failed_test_points == 0;
  if (own == later && (settled || group.points == 0) && group.passes != Group::Passes::if_any_does)
    return true;
  // The failure rises through the groups. Each may drop its later members, but not the rest of the failed
  // one.
  for (GroupIndex at = own, member; at; member = at, at = problem.groups[*at].parent) {
    const bool in_later_member =
        is_inside(problem, later, *at) && !(member && is_inside(problem, later, *member));
    if (problem.groups[*at].stops_at_failure && in_later_member) return true;
    if (problem.groups[*at].passes != Group::Passes::if_all_do) break;
    for (GroupIndex holder = later; holder; holder = problem.groups[*holder].parent) {
      if (needs(*at)(problem.groups[*holder])) return true;
    }
  }
  return false;
}

std::vector<double> group_scores(const Problem& problem, const std::vector<TestResult>& tests) {
  std::vector<double> scores;
  std::ranges::transform(GroupScores(problem, tests, {}).by_group(), std::back_inserter(scores),
                         &Earned::score);
  return scores;
}

void score_grade(const Problem& problem, Grade& grade, const Aggregate& aggregate) {
  for (const TestResult& test : grade.tests) {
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
  const std::vector<Earned> earned = GroupScores(problem, grade.tests, aggregate).by_group();
  const std::vector<double> counts = tests_in_each_group(problem);
  double total = 0;
  bool passed = false;
  for (std::size_t i = 0, listed = 0; i < earned.size(); ++i) {
    if (counts[i] > 0) grade.groups[listed++].score = earned[i].score;
    if (problem.groups[i].parent) continue;
    total += earned[i].score;
    passed = earned[i].passed();  // any before the last has the samples
  }
  if (const std::optional<CostRange>& range = problem.cost_range) {
    if (passed) grade.cost = total;
    total = passed && range->worst ? std::clamp(*range->worst - total, 0.0, range->max_score()) : 0;
  }
  for (const CheckResult& check : grade.checks) total += check.score;
  const bool failed_a_gate = std::ranges::any_of(grade.checks, &CheckResult::is_failed_gate);
  if (failed_a_gate && grade.verdict == Verdict::accepted) grade.verdict = Verdict::wrong_answer;
  grade.score = failed_a_gate ? 0 : total;
}

}  // namespace grader
