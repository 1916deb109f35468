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
      const TemporaryFile output(runner_.state().scratch_name());
      return attempt(test, output.path(), std::nullopt, cancel);
    } catch (const std::exception& error) {
      log_debug(fmt::format("test {}, attempt {}: {}", test.name, number, error.what()));
      if (number == kAttempts) return {{.verdict = Verdict::judge_error, .message = printable(error.what())}};
    }
  }
}

TestRun::Pass TestRun::run_once(const sandbox::Command& command, const CheckFiles& files, bool alone,
                                const std::stop_token& cancel) {
  if (const ProgramChecker* interactor = examiner_.interactor())
    return {interactor->interact(command, files, alone, cancel)};
  return {{alone ? runner_.sandbox().run_alone(command, cancel) : runner_.sandbox().run(command, cancel)}};
}

TestRun::Pass TestRun::run_and_settle(sandbox::Command command, const CheckFiles& files,
                                      const std::stop_token& cancel) {
  // A neighbour on the same core or cache can nearly double CPU time. So the first run may go on to
  // twice the limit: beyond that the verdict is clear, and in between it is settled alone.
  command.limits.cpu_time = 2 * limits_.time;
  Pass pass = run_once(command, files, false, cancel);
  command.limits.cpu_time = limits_.time;
  const sandbox::Result& run = pass.run;
  const bool borderline = run.ending != Ending::cpu_limit && run.cpu_time > limits_.time;
  const bool blocked = run.ending == Ending::wall_limit;
  // Waiting for a busy interactor is not the program's fault.
  const bool kept_waiting = blocked && 4 * pass.interactor_time > run.wall_time;
  if (kept_waiting) command.limits.wall_time += examiner_.time_limit();
  pass.certain = !blocked;
  const bool settle =
      borderline || run.ending == Ending::starved || kept_waiting || (blocked && !known_to_block_);
  if (!settle || cancel.stop_requested()) return pass;
  log_debug(fmt::format("the program {}; running it again alone", describe_ending(run, command.limits)));
  pass = run_once(command, files, true, cancel);
  if (pass.run.ending == Ending::wall_limit) known_to_block_ = true;
  return pass;
}

TestRun::Outcome TestRun::attempt(const TestCase& test, const fs::path& output,
                                  std::optional<Milliseconds> glance_time, const std::stop_token& cancel) {
  Limits limits = limits_;
  limits.time = glance_time.value_or(limits.time);
  sandbox::Command command = runner_.command_for(program_, limits);
  command.argv = concatenated(command.argv, test.arguments);
  for (const auto& [name, blob] : test.files) command.files.push_back({name, blob.path});
  command.output = output;

  CheckFiles files{test.input.path, test.answer.path, output, examiner_.arguments_for(test)};
  std::shared_ptr<const TemporaryFile> last_pass;

  TestResult result;
  for (int number = 1;; ++number) {
    command.input = files.input;
    Pass pass =
        glance_time ? run_once(command, files, false, cancel) : run_and_settle(command, files, cancel);
    if (cancel.stop_requested()) return {};
    result.time_ms = std::max(result.time_ms, whole_ms(pass.run.cpu_time));
    result.wall_ms = std::max(result.wall_ms, whole_ms(pass.run.wall_time));
    result.memory_kib = std::max(result.memory_kib, pass.run.memory_bytes / kKiB);
    if (pass.check || pass.run.succeeded()) {
      CheckResult check = examiner_.check(files, pass.check.value_or(CheckResult{.accepted = true}));
      if (check.next_pass) {
        last_pass = check.next_pass;
        files.feedback = last_pass->path();
        files.input = files.feedback / kNextPass;
        if (number < examiner_.passes()) continue;
        throw std::runtime_error(
            fmt::format("the checker asked for more passes than the problem's {}", number));
      }
      examiner_.record(std::move(check), test, result);
    } else {
      if (!glance_time) runner_.self_test(*program_.language, false);
      Failure failure = explain_failure(pass.run, command, program_);
      result.verdict = failure.verdict;
      result.message = std::move(failure.message);
    }
    if (result.verdict != Verdict::accepted) result.errors = last_lines(pass.run.errors);
    return {result, result.verdict != Verdict::judge_error && pass.certain};
  }
}

}  // namespace grader
