#include "judge/test_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <stdexcept>

#include "build/error_lines.h"
#include "build/failure.h"
#include "cache/blob_cache.h"
#include "core/scoring.h"
#include "core/strings.h"
#include "core/verdict.h"
#include "io/hash.h"
#include "io/log.h"
#include "io/text.h"
#include "judge/checker_score.h"
#include "judge/checks/check.h"
#include "problem/snapshot_json.h"

namespace grader {
namespace {

constexpr int kAttemptsAtATest = 2;

/// Raise it when a change to the judge can alter a result, so that cached ones are not used.
constexpr int kJudgingRulesVersion = 5;

/// A grader that runs for weeks can see its files damaged after it has read them.
void require_intact_files(const TestCase& test) {
  bool intact = is_intact(test.input) && is_intact(test.answer);
  for (const auto& [name, blob] : test.files) intact = intact && is_intact(blob);
  for (const auto& [name, blob] : test.writes) intact = intact && is_intact(blob);
  if (!intact) throw std::runtime_error("the state folder's copy of this test is damaged");
}

void require_sound_runtime(const sandbox::Result& result, const Language& language) {
  if (result.ending == sandbox::Ending::signalled &&
      std::ranges::count(language.failures.runtime_signals, result.code) > 0)
    throw std::runtime_error(
        fmt::format("the runtime of {} itself crashed (SIG{})", language.name, sigabbrev_np(result.code)));
}

}  // namespace

TestRunner::TestRunner(const Problem& problem, const PluginTable<Checker>& plugins, Builder& builder,
                       const Runner& runner)
    : problem_(problem),
      builder_(builder),
      runner_(runner),
      task_(type_of(problem.task).make(problem.task, problem.checking, builder, runner)),
      checkers_(problem.checking, plugins, builder, runner),
      worths_(test_worths(problem)) {}

void TestRunner::prepare() const {
  task_->prepare();
  checkers_.prepare();
}

std::string TestRunner::conditions() const {
  Strings parts{std::to_string(kJudgingRulesVersion), runner_.mode_name(),
                version_of(problem_.task, problem_.checking), checkers_.version()};
  for (const auto& [role, program] : problem_.task.programs)
    parts.push_back(builder_.key_of({program.source, program.flags}));
  return hash_of_parts(parts);
}

std::string TestRunner::conditions_of_group(std::size_t group) const {
  // Adding a test changes the others' worth, and that alone must not make them run again.
  if (problem_.task.programs.empty() && !checkers_.may_give_scores()) return "";
  return fmt::format("{} {}", worths_[group], static_cast<int>(problem_.groups[group].partial_scores));
}

TestRunner::Outcome TestRunner::run(const Program& program, const TestCase& test,
                                    const TestRun::Options& options,
                                    std::atomic<bool>& known_to_block) const {
  for (int number = 1;; ++number) {
    try {
      const TemporaryFile output = runner_.temporary();
      Outcome outcome = attempt(program, test, output.path(), options, known_to_block);
      if (is_failure(outcome.result.verdict)) require_intact_files(test);
      return outcome;
    } catch (const std::exception& error) {
      log_debug(fmt::format("test {}, attempt {}: {}", test.name, number, error.what()));
      if (number == kAttemptsAtATest)
        return {{.verdict = Verdict::judge_error, .message = printable(error.what())}};
    }
  }
}

TestRunner::Outcome TestRunner::attempt(const Program& program, const TestCase& test, const fs::path& output,
                                        const TestRun::Options& options,
                                        std::atomic<bool>& known_to_block) const {
  TestRun run(program, problem_.tests, test, output, options, known_to_block);
  std::optional<CheckerResult> opinion = task_->run(run, checkers_);
  if (options.cancel.stop_requested()) return {};
  require_sound_runtime(run.last_run().result, *program.language);

  TestResult result = run.usage();
  if (opinion) {
    const std::optional<Verdict> verdict = opinion->verdict;
    apply_opinion(std::move(*opinion), problem_.checking, problem_.groups.at(test.group).partial_scores,
                  worths_[test.group], result);
    result.verdict = verdict.value_or(result.verdict);
  } else {
    if (options.confirms_failures) builder_.self_test(*program.language, false);
    Failure failure = explain_failure(run.last_run().result, run.command(), program);
    result.verdict = failure.verdict;
    result.message = run.subject().empty() ? std::move(failure.message)
                                           : run.subject() + ": the program " + failure.message;
  }
  if (result.verdict != Verdict::accepted)
    result.errors = errors_that_matter(run.last_run().result.errors, program);
  return {result, result.verdict != Verdict::judge_error && run.is_certain(), run.last_run().result.errors};
}

}  // namespace grader
