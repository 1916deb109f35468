#include "problem/formats/scored_tests.h"

#include <fmt/format.h>

#include <vector>

#include "core/problem.h"

namespace grader {

void add_scored_tests(const std::vector<ScoredTest>& tests, const Group& pattern, Descriptor& problem) {
  for (auto first = tests.begin(); first != tests.end();) {
    const auto end = std::find_if(first, tests.end(),
                                  [&](const ScoredTest& each) { return each.points != first->points; });
    Group group = pattern;
    group.name = end - first == 1 ? "test " + first->files.name
                                  : fmt::format("tests {} to {}", first->files.name, (end - 1)->files.name);
    group.points = first->points * static_cast<double>(end - first);
    group.scoring = Scoring::per_test;
    add_group(std::move(group), {first, end}, problem);
    first = end;
  }
}

std::size_t add_group(Group group, const std::vector<ScoredTest>& tests, Descriptor& problem) {
  for (const ScoredTest& test : tests) problem.tests.emplace_back(test.files).group = problem.groups.size();
  problem.groups.push_back(std::move(group));
  return problem.groups.size() - 1;
}

}  // namespace grader
