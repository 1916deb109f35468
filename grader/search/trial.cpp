#include "search/trial.h"

#include "io/text.h"
#include "judge/test_run.h"

namespace grader {
namespace {

constexpr std::size_t kMaxShownBytes = 16 * kKiB;

/// Empty if there is none, as after a talk with a Kattis interactor.
std::string start_of(const fs::path& file) {
  return fs::exists(file) ? read_up_to(sandbox::open_path(file, O_RDONLY).get(), kMaxShownBytes + 1, file)
                          : "";
}

std::string cut(const std::string& text) {
  return printable(text.substr(0, kMaxShownBytes)) +
         (text.size() > kMaxShownBytes ? "\n[the rest is cut]\n" : "");
}

}  // namespace

Trial run_trial(Oracle& oracle, const Program& program, std::string input, std::string expected,
                std::optional<Milliseconds> glance_time, const TestCase* like) {
  const StateFolder& state = oracle.runner().state();
  const TemporaryFile input_file(state.scratch_name());
  const TemporaryFile answer_file(state.scratch_name());
  const TemporaryFile output(state.scratch_name());
  write_file(input_file.path(), input);
  write_file(answer_file.path(), expected);
  TestCase test = like != nullptr ? *like : oracle.problem().tests.back();
  test.input.path = input_file.path();
  test.answer.path = answer_file.path();
  TestRun run(oracle.runner(), program, program.language->limits_for(oracle.problem().limits),
              oracle.examiner());
  TestResult result = run.attempt(test, output.path(), glance_time, {}).result;
  return {std::move(input), std::move(expected), start_of(output.path()), std::move(result)};
}

Counterexample shown(const Trial& trial) {
  const TestResult& result = trial.result;
  const std::string message = result.student_message.value_or(result.message);
  const bool crashed = result.verdict == Verdict::runtime_error && !result.errors.empty();
  return {true,
          cut(trial.input),
          cut(trial.expected),
          cut(trial.actual),
          result.verdict,
          message + (crashed ? "\n" + result.errors : "")};
}

}  // namespace grader
