#include "judge/test_run.h"

#include <fmt/core.h>

#include "io/log.h"
#include "io/text.h"
#include "judge/failure.h"

namespace grader {
namespace {

using sandbox::Ending;

constexpr int kAttempts = 2;

std::int64_t whole_ms(std::chrono::microseconds time) {
  return std::chrono::ceil<Milliseconds>(time).count();
}

}  // namespace

TestRun::Outcome TestRun::run(const TestCase& test, const std::stop_token& cancel) {
  for (int number = 1;; ++number) {
    try {
      return attempt(test, cancel);
    } catch (const std::exception& error) {
      log_debug(fmt::format("test {}, attempt {}: {}", test.name, number, error.what()));
      if (number == kAttempts) return {{.verdict = Verdict::judge_error, .message = printable(error.what())}};
    }
  }
}

TestRun::Outcome TestRun::attempt(const TestCase& test, const std::stop_token& cancel) {
  const TemporaryFile output(runner_.state().scratch_name());
  sandbox::Command command = runner_.command_for(program_, limits_);
  command.input = test.input.path;
  command.output = output.path();

  // A neighbour on the same core or cache can nearly double CPU time. So the first run may go on to
  // twice the limit: beyond that the verdict is clear, and in between it is settled alone.
  command.limits.cpu_time = 2 * limits_.time;
  sandbox::Result run = runner_.sandbox().run(command, cancel);
  command.limits.cpu_time = limits_.time;
  const bool borderline = run.ending != Ending::cpu_limit && run.cpu_time > limits_.time;
  const bool blocked = run.ending == Ending::wall_limit;
  const bool settle = borderline || run.ending == Ending::starved || (blocked && !known_to_block_);
  if (settle && !cancel.stop_requested()) {
    log_debug(
        fmt::format("test {} {}; running it again alone", test.name, describe_ending(run, command.limits)));
    run = runner_.sandbox().run_alone(command, cancel);
    if (run.ending == Ending::wall_limit) known_to_block_ = true;
  }
  if (cancel.stop_requested()) return {};

  TestResult result{.time_ms = whole_ms(run.cpu_time),
                    .wall_ms = whole_ms(run.wall_time),
                    .memory_kib = run.memory_bytes / kKiB};
  if (run.succeeded()) {
    CheckResult check = checker_.check({test.input.path, test.answer.path, output.path()});
    result.verdict = check.accepted ? Verdict::accepted : Verdict::wrong_answer;
    result.message = std::move(check.message);
  } else {
    runner_.self_test(*program_.language, false);
    Failure failure = explain_failure(run, command, program_);
    result.verdict = failure.verdict;
    result.message = std::move(failure.message);
  }
  if (result.verdict != Verdict::accepted) result.errors = last_lines(run.errors);
  return {result, result.verdict != Verdict::judge_error && (settle || !blocked)};
}

}  // namespace grader
