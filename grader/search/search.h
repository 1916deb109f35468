#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "build/builder.h"
#include "build/program.h"
#include "build/runner.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "judge/judge.h"
#include "search/input_source.h"
#include "search/reference_runs.h"

namespace grader {

struct SearchOptions {
  std::uint64_t seed = 1;
  Milliseconds budget = std::chrono::seconds(10);
  /// The outcome depends on neither these nor the machine, unless the budget runs out.
  int threads = 1;
  /// Whether hidden tests must be shrunk before they are shown.
  bool for_students = false;
  /// Whether large inputs are drawn too, and count as found.
  bool any_size = false;
  /// The tests that the program may fail, by name. Unset: all.
  std::optional<Strings> suspect_tests;
};

struct SearchOutcome {
  /// Valid, judged by the problem's checker, and seen to fail more than once.
  std::optional<Trial> found;
  /// Set if the program failed on something that is too large to show.
  std::optional<Verdict> failure_at_size;
  /// The test that showed that, if it was one.
  std::string large_test;
  /// Whether a small hidden test failed, and could not be shrunk.
  bool withheld = false;
  /// Valid inputs that the program was run on.
  int tried = 0;
  /// Inputs that were invalid, or that the reference solver failed on.
  int rejected = 0;
};

/// What all searches on one problem share. Making it builds the problem's own programs.
struct SearchSpace {
  SearchSpace(const Judge& problem_judge, Builder& problem_builder, const Runner& runner)
      : judge(problem_judge),
        builder(problem_builder),
        answers(judge.problem(), builder, runner),
        inputs(judge.problem().search, builder, runner) {}

  const Judge& judge;
  Builder& builder;
  ReferenceRuns answers;
  const InputSource inputs;
};

/// Why no search is possible for the problem; empty if one is.
std::string obstacle_to_search(const Problem& problem);

/// Looks for the smallest input on which the program fails: among the tests, which it shrinks, and
/// among random inputs. The grader's own failure is an exception.
SearchOutcome search_for_failure(SearchSpace& space, const Program& program, const SearchOptions& options);

}  // namespace grader
