#include "judge/tasks/test_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "build/failure.h"
#include "io/log.h"

namespace grader {
namespace {

std::int64_t whole_ms(std::chrono::microseconds time) {
  return std::chrono::ceil<Milliseconds>(time).count();
}

}  // namespace

sandbox::Command command_for_test(const Program& program, const Limits& limits, const TestCase& test) {
  sandbox::Command command = program.command(limits, test.arguments);
  for (const auto& [name, blob] : test.files) give_file(command, name, blob.path);
  command.input = test.input.path;
  return command;
}

TestRun::TestRun(const Program& program, const std::vector<TestCase>& all_tests, const TestCase& test,
                 fs::path output, Options options, std::atomic<bool>& known_to_block)
    : program_(program),
      all_tests_(all_tests),
      test_(test),
      options_(std::move(options)),
      known_to_block_(known_to_block),
      command_(command_for_test(program, options_.limits, test)) {
  command_.output = std::move(output);
}

const TestRun::Run& TestRun::measure(const sandbox::Command& command, const Start& start) {
  last_run_ =
      options_.confirms_failures ? run_and_confirm(command, start) : start(command, false, options_.cancel);
  const sandbox::Result& result = last_run_.result;
  usage_.time_ms = std::max(usage_.time_ms, whole_ms(result.cpu_time));
  usage_.wall_ms = std::max(usage_.wall_ms, whole_ms(result.wall_time));
  usage_.memory_kib = std::max(usage_.memory_kib, result.memory_bytes / kKiB);
  return last_run_;
}

TestRun::Run TestRun::run_and_confirm(sandbox::Command command, const Start& start) {
  using sandbox::Ending;
  // A neighbour on the same core or cache can nearly double CPU time. So the first run may go on to
  // twice the limit: beyond that the verdict is clear, and in between a run alone decides.
  const std::chrono::microseconds limit = command.limits.cpu_time;
  command.limits.cpu_time = 2 * limit;
  Run run = start(command, false, options_.cancel);
  command.limits.cpu_time = limit;

  const sandbox::Result& first = run.result;
  const bool borderline = first.ending != Ending::cpu_limit && first.cpu_time > limit;
  const bool blocked = first.ending == Ending::wall_limit;
  // Waiting for a busy partner is not the program's fault.
  const bool kept_waiting = blocked && 4 * run.partner_time > first.wall_time;
  if (kept_waiting) command.limits.wall_time += run.partner_limit;
  const bool doubtful =
      borderline || first.ending == Ending::starved || kept_waiting || (blocked && !known_to_block_);
  is_certain_ = doubtful || !blocked;
  if (!doubtful || options_.cancel.stop_requested()) return run;

  log_debug(fmt::format("the program {}; running it again alone", describe_ending(first, command.limits)));
  run = start(command, true, options_.cancel);
  if (run.result.ending == Ending::wall_limit) known_to_block_ = true;
  return run;
}

int expected_status(const TestCase& test) {
  const auto file = test.writes.find(kExitStatus);
  return file == test.writes.end()
             ? 0
             : static_cast<int>(
                   whole_number(std::string(trim(read_own_file(file->second.path)))).value_or(0));
}

}  // namespace grader
