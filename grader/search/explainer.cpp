#include "search/explainer.h"

#include "io/hash.h"
#include "io/json.h"
#include "io/log.h"

namespace grader {

bool Explainer::applies_to(const Grade& grade) const {
  return grade.score && grade.first_failure() != nullptr && problem_.search.explain &&
         obstacle_to_search(problem_).empty();
}

std::optional<Counterexample> Explainer::explain(const Submission& submission, const Grade& grade,
                                                 SearchOptions options, Reuse reuse) {
  if (!applies_to(grade)) return std::nullopt;
  try {
    const StateFolder& state = runner_.state();
    const fs::path file =
        state.cache() / "results" /
        hash_of_parts({"counterexample 1", runner_.build_key(submission), problem_.version});
    if (reuse == Reuse::results && StateFolder::touch(file)) {
      const Json known = Json::parse(read_own_file(file), nullptr, false);
      if (known.is_object()) return known.get<Counterexample>();
    }
    const Counterexample example =
        search_for(with_included(submission, problem_.sources), grade, std::move(options));
    if (reuse != Reuse::builds) state.publish(file, json_text(example, true));
    return example;
  } catch (const std::exception& error) {
    log_warning(std::string("the search for a small failing input failed: ") + error.what());
    return std::nullopt;
  }
}

Counterexample Explainer::search_for(const Submission& submission, const Grade& grade,
                                     SearchOptions options) {
  {
    const std::lock_guard lock(mutex_);
    if (!oracle_) oracle_.emplace(runner_, problem_);
    if (!source_) source_.emplace(runner_, problem_.search);
  }
  options.for_students = true;
  options.suspect_tests.emplace();
  std::optional<Verdict> at_size;
  bool only_slow = true;
  for (std::size_t i = 0; i < grade.tests.size(); ++i) {
    const Verdict verdict = grade.tests[i].verdict;
    const bool large = fs::file_size(problem_.tests.at(i).input.path) > kSmallInputBytes;
    if (is_failure(verdict) && large && !at_size) at_size = verdict;
    if (verdict == Verdict::accepted ||
        (large && (verdict == Verdict::skipped || is_out_of_resources(verdict))))
      continue;
    options.suspect_tests->push_back(problem_.tests[i].name);
    only_slow = only_slow && verdict == Verdict::skipped;
  }
  // A program that is only slow on large tests is seldom wrong on small ones.
  if (only_slow) options.budget /= 4;
  SearchOutcome outcome = search(
      *oracle_, *source_, runner_.compile_tool(submission, "submission, which compiled before,"), options);
  if (!outcome.failure_at_size) outcome.failure_at_size = at_size;
  return shown(outcome);
}

std::string Explainer::verdicts_on(const Submission& submission, const std::vector<Counterexample>& examples,
                                   Reuse reuse) {
  Problem problem = problem_;
  problem.tests.clear();
  for (const Counterexample& example : examples) {
    TestCase& test = problem.tests.emplace_back(problem_.tests.back());
    test.input = runner_.state().store_blob(example.input);
    test.answer = runner_.state().store_blob(example.expected);
  }
  // The inputs are tiny, and a program that is stuck on them must not cost the whole limit each time.
  problem.limits.time = std::min(problem.limits.time, Milliseconds(200));
  std::string letters;
  for (const TestResult& test :
       judge(runner_, problem, submission, {.run_all = true, .reuse = reuse}).grade.tests)
    letters += code_of(test.verdict)[0];
  return letters;
}

}  // namespace grader
