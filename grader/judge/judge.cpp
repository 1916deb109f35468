#include "judge/judge.h"

#include <fmt/core.h>

#include "core/scoring.h"
#include "io/hash.h"
#include "io/log.h"
#include "io/text.h"
#include "judge/parallel.h"
#include "judge/program_checker.h"
#include "judge/result_cache.h"
#include "judge/snapshot.h"
#include "judge/test_queue.h"
#include "judge/test_run.h"

namespace grader {
namespace {

/// Raise it when a change to the judge can alter a result, so that cached ones are not used.
constexpr int kRulesVersion = 1;

/// One submission on its way through. Nothing is compiled until a result is missing from the cache.
class Judging {
 public:
  Judging(Runner& runner, const Problem& problem, const Submission& submission, const JudgeOptions& options)
      : runner_(runner),
        problem_(problem),
        submission_(submission),
        options_(options),
        language_(runner.registry().languages.at(submission.language)),
        limits_(language_.limits_for(problem.limits)),
        cache_(runner.state(), hash_of_parts({runner.build_key(submission), std::to_string(kRulesVersion)}),
               options.reuse != Reuse::nothing) {}

  Judgement run() {
    Grade grade = blank_grade(problem_, submission_.language);
    grade.time_limit_ms = limits_.time.count();
    grade.memory_limit_kib = limits_.memory_bytes / kKiB;
    const ResultCache::Compilation compilation = find_or_compile();
    grade.compile_log = compilation.log;
    if (options_.events.compiled) options_.events.compiled(grade);

    if (compilation.succeeded) {
      TestQueue queue(problem_, grade.tests, options_.run_all, options_.events.test_finished);
      for_each_index(problem_.tests.size(), options_.threads, [&](std::size_t i) {
        const std::stop_token cancel = queue.token_for(i);
        queue.finish(i, cancel.stop_requested() ? TestResult() : find_or_run(problem_.tests[i], cancel));
      });
      score_grade(problem_, grade);
    } else if (contains_any(compilation.log, language_.too_large_to_link)) {
      fail_as_too_large(grade);
    } else {
      grade.verdict = Verdict::compile_error;
      grade.score = 0;
    }
    cache_.save();
    return {std::move(grade), tests_run_};
  }

 private:
  /// Such a program cannot start on any test, so it fails the first.
  void fail_as_too_large(Grade& grade) const {
    TestResult& first = grade.tests.front();
    first.verdict = Verdict::memory_limit;
    first.message = "has static arrays too large to link; the limit is " + format_size(limits_.memory_bytes);
    if (options_.events.test_finished) std::ranges::for_each(grade.tests, options_.events.test_finished);
    score_grade(problem_, grade);
  }

  ResultCache::Compilation find_or_compile() {
    if (const auto known = cache_.compilation(); known && options_.reuse == Reuse::results) return *known;
    program_ = runner_.compile(submission_, options_.reuse != Reuse::nothing);
    ResultCache::Compilation compilation{program_->build.has_value(), program_->log};
    if (!program_->hit_limit) cache_.remember(compilation);
    return compilation;
  }

  TestResult find_or_run(const TestCase& test, const std::stop_token& cancel) {
    const std::string key = hash_of_parts({test.input.hash, test.answer.hash, conditions_});
    if (const auto known = cache_.find(key); known && options_.reuse == Reuse::results) return *known;
    const TestRun::Outcome outcome = test_run().run(test, cancel);
    ++tests_run_;
    if (outcome.certain) cache_.remember(key, outcome.result);
    return outcome.result;
  }

  TestRun& test_run() {
    const std::lock_guard lock(mutex_);
    if (test_run_) return *test_run_;
    if (!program_) program_ = runner_.compile_tool(submission_, "submission, which compiled before,");
    const CheckerChoice& choice = problem_.checker;
    if (choice.program) own_checker_.emplace(runner_, *choice.program, choice.convention);
    const Checker& checker = own_checker_ ? *own_checker_ : runner_.registry().checkers.at(choice.plugin);
    return test_run_.emplace(runner_, *program_, limits_, checker);
  }

  Runner& runner_;
  const Problem& problem_;
  const Submission& submission_;
  const JudgeOptions& options_;
  const Language& language_;
  Limits limits_;
  std::string conditions_ =
      fmt::format("{} {} {} {} {} {}", limits_.time.count(), limits_.memory_bytes, limits_.output_bytes,
                  name_of(runner_.sandbox().mode().isolation), name_of(runner_.sandbox().mode().accounting),
                  checker_version(problem_.checker));
  ResultCache cache_;
  std::atomic<int> tests_run_ = 0;

  std::mutex mutex_;
  std::optional<Program> program_;
  std::optional<ProgramChecker> own_checker_;
  std::optional<TestRun> test_run_;
};

}  // namespace

Judgement judge(Runner& runner, const Problem& problem, const Submission& submission,
                const JudgeOptions& options) {
  // Tests retry by themselves; this covers compiling and the caches. Events are not repeated, so a
  // failure after the first result was reported is final.
  bool reported = false;
  JudgeOptions watched = options;
  watched.events.test_finished = [&](const TestResult& result) {
    reported = true;
    if (options.events.test_finished) options.events.test_finished(result);
  };
  for (bool retried = false;; retried = true) {
    try {
      return Judging(runner, problem, submission, watched).run();
    } catch (const std::exception& error) {
      log_debug(fmt::format("judging failed: {}", error.what()));
      if (!retried && !reported) continue;
      Grade grade = blank_grade(problem, submission.language);
      grade.message = printable(error.what());
      return {grade};
    }
  }
}

}  // namespace grader
