#include "tests/support/fake_executor.h"

#include <sstream>

#include "core/strings.h"
#include "io/files.h"

namespace support {
namespace {

/// What the fake compiler makes: all the sources, one after the other.
constexpr const char* kExecutable = ".fake-executable";

}  // namespace

sandbox::Result FakeExecutor::compile(const sandbox::Command& command) {
  ++compilations;
  std::string sources;
  for (const sandbox::InputFile& file : command.files) {
    const std::string text = grader::read_own_file(file.source);
    grader::write_file(command.keep_in / file.name, text);
    if (grader::contains(command.argv, file.name.native())) sources += text;
  }
  grader::write_file(command.keep_in / kExecutable, sources);
  return grader::contains(sources, "oops") ? sandbox::Result{.code = 1, .errors = "error: oops"}
                                           : sandbox::Result();
}

FakeRun FakeExecutor::act(FakeRun run) const {
  const std::string sources = grader::read_own_file(run.command.program / kExecutable);
  const auto defined = std::ranges::find_if(
      behaviours_, [&](const auto& each) { return grader::contains(sources, each.first); });
  (defined == behaviours_.end() ? print_sum : defined->second)(run);
  return run;
}

sandbox::Result FakeExecutor::execute(const sandbox::Command& command, bool alone) {
  if (!command.keep_in.empty() && command.keep_from.empty()) return compile(command);
  const FakeRun run = act({command, grader::read_or_empty(command.input), alone});
  if (!command.output.empty()) grader::write_file(command.output, run.output);
  return run.result;
}

sandbox::Result FakeExecutor::run(const sandbox::Command& command, const std::stop_token& /*cancel*/) {
  return execute(command, false);
}

sandbox::Result FakeExecutor::run_alone(const sandbox::Command& command, const std::stop_token& /*cancel*/) {
  return execute(command, true);
}

sandbox::Conversation FakeExecutor::converse(sandbox::Command program, sandbox::Command partner,
                                             int /*partner_success*/, bool alone,
                                             const std::stop_token& /*cancel*/) {
  const FakeRun first = act({program, "", alone});
  return {first.result, act({partner, first.output, alone}).result};
}

sandbox::Result FakeExecutor::converse_metered(sandbox::Command program, sandbox::Command /*partner*/,
                                               const std::stop_token& /*cancel*/) {
  FakeRun run = act({program});
  if (std::ssize(run.output) > program.limits.output_bytes) run.result.ending = sandbox::Ending::output_limit;
  return run.result;
}

std::unique_ptr<sandbox::Service> FakeExecutor::start_service(sandbox::Command /*command*/) {
  struct Silent : sandbox::Service {
    std::optional<std::string> ask(const std::string& /*line*/,
                                   std::chrono::milliseconds /*timeout*/) override {
      return std::nullopt;
    }
  };
  return std::make_unique<Silent>();
}

std::pair<int, int> two_numbers(const FakeRun& run) {
  std::pair<int, int> numbers;
  std::istringstream(run.input) >> numbers.first >> numbers.second;
  return numbers;
}

void print_sum(FakeRun& run) {
  const auto [a, b] = two_numbers(run);
  run.output = std::to_string(a + b) + "\n";
}

}  // namespace support
