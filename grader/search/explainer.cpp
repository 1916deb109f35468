#include "search/explainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "io/hash.h"
#include "io/json.h"
#include "io/log.h"
#include "search/counterexample.h"

namespace grader {
namespace {

/// Raise it when a change to the search can alter its outcome, so that cached ones are not used.
constexpr int kSearchRulesVersion = 2;

}  // namespace

bool Explainer::applies_to(const Grade& grade) const {
  const Problem& problem = judge_.problem();
  return grade.score && grade.first_failure() != nullptr && problem.search.explain &&
         obstacle_to_search(problem).empty();
}

std::optional<Counterexample> Explainer::explain(const Submission& submission, const Grade& grade,
                                                 const SearchOptions& options, Reuse reuse) {
  if (!applies_to(grade)) return std::nullopt;
  try {
    const std::string key = key_of(submission, grade, options);
    if (const auto known = reuse == Reuse::results ? tools_.results.find(key) : std::nullopt)
      return Json::parse(*known).get<Counterexample>();
    const Counterexample example = search_for(submission, grade, options);
    if (reuse != Reuse::builds) tools_.results.store(key, json_text(example, true));
    return example;
  } catch (const std::exception& error) {
    log_warning(std::string("the search for a small failing input failed: ") + error.what());
    return std::nullopt;
  }
}

std::string Explainer::key_of(const Submission& submission, const Grade& grade,
                              const SearchOptions& options) const {
  Strings parts{
      fmt::format("counterexample {} {} {}", kSearchRulesVersion, options.seed, options.budget.count()),
      judge_.fingerprint(submission)};
  for (const TestResult& test : grade.tests) parts.emplace_back(code_of(test.verdict));
  // The problem's version covers these programs' sources, and not their toolchains.
  const SearchSettings& settings = judge_.problem().search;
  parts.push_back(tools_.builder.key_of({settings.reference.value()}));
  if (settings.generator && settings.input_format.empty())
    parts.push_back(tools_.builder.key_of({*settings.generator}));
  for (const Validator& validator : settings.validators)
    parts.push_back(tools_.builder.key_of({validator.source}));
  return hash_of_parts(parts);
}

Counterexample Explainer::search_for(const Submission& submission, const Grade& grade,
                                     SearchOptions options) {
  if (const std::lock_guard lock(mutex_); !space_) space_.emplace(judge_, tools_.builder, tools_.runner);
  options.for_students = true;
  options.suspect_tests.emplace();
  std::optional<Verdict> at_size;
  bool only_slow = true;
  for (std::size_t i = 0; i < grade.tests.size(); ++i) {
    const Verdict verdict = grade.tests[i].verdict;
    const TestCase& test = judge_.problem().tests.at(i);
    const bool large = fs::file_size(test.input.path) > kSmallInputBytes;
    if (is_failure(verdict) && large && !at_size) at_size = verdict;
    if (verdict == Verdict::accepted ||
        (large && (verdict == Verdict::skipped || is_out_of_resources(verdict))))
      continue;
    options.suspect_tests->push_back(test.name);
    only_slow = only_slow && verdict == Verdict::skipped;
  }
  // A program that is only slow on large tests is seldom wrong on small ones.
  if (only_slow) options.budget /= 4;

  const Program program = tools_.builder.build_tool(recipe_for(submission, judge_.problem().build),
                                                    "submission, which compiled before,");
  SearchOutcome outcome = search_for_failure(*space_, program, options);
  if (!outcome.failure_at_size) outcome.failure_at_size = at_size;
  return counterexample_of(outcome);
}

std::vector<Verdict> Explainer::verdicts_on(const Submission& submission,
                                            const std::vector<Counterexample>& examples, Reuse reuse) const {
  const Problem& problem = judge_.problem();
  // The inputs are tiny, and a program that is stuck on them must not cost the whole limit each time.
  const JudgeOptions options{
      .run_all = true, .reuse = reuse, .time_limit = std::min(problem.limits.time, Milliseconds(200))};
  std::vector<Verdict> verdicts;
  try {
    std::vector<TestCase> tests;
    for (const Counterexample& example : examples) {
      TestCase& test = tests.emplace_back(problem.tests.back());
      test.input = tools_.blobs.store(example.input);
      test.answer = tools_.blobs.store(example.expected);
    }
    for (const TestResult& result :
         judge_.run_tests(submission, tests, options).value_or(std::vector<TestResult>()))
      verdicts.push_back(result.verdict);
  } catch (const std::runtime_error& error) {
    log_debug(error.what());
  }
  return verdicts;
}

}  // namespace grader
