#include "judge/judge.h"

#include <fmt/core.h>

#include "core/scoring.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/result_cache.h"
#include "judge/test_queue.h"
#include "judge/test_run.h"

namespace grader {
namespace {

/// Why the problem does not take the submission; empty if it does.
std::string objection_to(const Submission& submission, const SourceRules& rules) {
  if (!rules.languages.empty() && !contains(rules.languages, submission.language)) {
    return fmt::format("error: this problem takes only {}\n", join(rules.languages, ", "));
  }
  std::int64_t bytes = 0;
  for (const SourceFile& file : submission.files) bytes += std::ssize(file.text);
  if (bytes <= rules.max_bytes.value_or(bytes)) return "";
  return fmt::format("error: this problem takes at most {} of source code\n", format_size(*rules.max_bytes));
}

/// One submission on its way through. Nothing is compiled until a result is missing from the cache.
class Judging {
 public:
  Judging(Runner& runner, const Problem& problem, const Submission& submission, const JudgeOptions& options)
      : runner_(runner),
        problem_(problem),
        objection_(objection_to(submission, problem.sources)),
        submission_(with_included(submission, problem.sources)),
        options_(options),
        language_(runner.registry().languages.at(submission.language)),
        limits_(language_.limits_for(problem.limits)),
        program_(options.compiled) {
    if (options.reuse != Reuse::builds)
      cache_.emplace(runner, problem, submission_, options.reuse == Reuse::results);
  }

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
    if (cache_) cache_->save();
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
    if (!objection_.empty()) return {false, objection_};
    if (const auto known = cache_ ? cache_->compilation() : std::nullopt) return *known;
    if (!program_) program_ = runner_.compile(submission_, options_.reuse != Reuse::nothing);
    ResultCache::Compilation compilation{program_->build.has_value(), program_->log};
    if (cache_ && !program_->hit_limit) cache_->remember(compilation);
    return compilation;
  }

  TestResult find_or_run(const TestCase& test, const std::stop_token& cancel) {
    if (const auto known = cache_ ? cache_->find(test) : std::nullopt) return *known;
    const TestRun::Outcome outcome = test_run().run(test, cancel);
    ++tests_run_;
    if (cache_ && outcome.certain) cache_->remember(test, outcome.result);
    return outcome.result;
  }

  TestRun& test_run() {
    const std::lock_guard lock(mutex_);
    if (test_run_) return *test_run_;
    if (!program_) program_ = runner_.compile_tool(submission_, "submission, which compiled before,");
    return test_run_.emplace(runner_, *program_, limits_, examiner_.emplace(runner_, problem_));
  }

  Runner& runner_;
  const Problem& problem_;
  std::string objection_;
  Submission submission_;
  const JudgeOptions& options_;
  const Language& language_;
  Limits limits_;
  std::optional<ResultCache> cache_;
  std::atomic<int> tests_run_ = 0;

  std::mutex mutex_;
  std::optional<Program> program_;
  std::optional<Examiner> examiner_;
  std::optional<TestRun> test_run_;
};

}  // namespace

Submission with_included(Submission submission, const SourceRules& rules) {
  const auto found = rules.included.find(submission.language);
  if (found == rules.included.end()) return submission;
  for (const SourceFile& file : found->second) {
    std::erase_if(submission.files, [&](const SourceFile& own) { return own.name == file.name; });
    submission.files.push_back(file);
  }
  return submission;
}

std::optional<Program> compile_ahead(Runner& runner, const Submission& submission, const SourceRules& rules) {
  if (!objection_to(submission, rules).empty()) return std::nullopt;
  try {
    return runner.compile(with_included(submission, rules));
  } catch (const std::runtime_error& error) {
    log_debug(error.what());
    return std::nullopt;
  }
}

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
      watched.compiled.reset();
      if (!retried && !reported) continue;
      Grade grade = blank_grade(problem, submission.language);
      grade.message = printable(error.what());
      return {grade};
    }
  }
}

}  // namespace grader
