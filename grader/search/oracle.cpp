#include "search/oracle.h"

#include <unistd.h>

#include "io/text.h"
#include "judge/failure.h"
#include "problem/test_files.h"

namespace grader {
namespace {

constexpr std::size_t kMaxShownBytes = 16 * kKiB;
constexpr std::size_t kMaxRememberedBytes = 2 * kKiB;
constexpr std::size_t kMaxRemembered = 20'000;

std::string start_of(const fs::path& file) {
  std::string bytes(kMaxShownBytes + 1, '\0');
  const sandbox::Fd descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  bytes.resize(std::max(read(descriptor.get(), bytes.data(), bytes.size()), 0L));
  return bytes;
}

std::string cut(const std::string& text) {
  return printable(text.substr(0, kMaxShownBytes)) +
         (text.size() > kMaxShownBytes ? "\n[the rest is cut]\n" : "");
}

}  // namespace

Limits reference_limits(const Program& reference, const Limits& problem) {
  Limits limits = reference.language->limits_for(problem);
  limits.time = std::max<Milliseconds>(3 * limits.time, std::chrono::seconds(5));
  limits.memory_bytes = std::max(2 * limits.memory_bytes, 1 * kGiB);
  return limits;
}

Oracle::Oracle(Runner& runner, const Problem& problem)
    : runner_(runner), problem_(problem), check_(runner, problem.search), examiner_(runner, problem) {
  if (problem.search.reference && !problem.checking.interactor)
    reference_ = runner.compile_tool(*problem.search.reference, "reference solver");
}

Oracle::Answer Oracle::answer_to(const std::string& input) {
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(input); found != known_.end()) return found->second;
  lock.unlock();
  Answer answer = work_out(input);
  lock.lock();
  if (known_.size() == kMaxRemembered) known_.clear();
  if (input.size() + answer.text.size() <= kMaxRememberedBytes) known_[input] = answer;
  return answer;
}

Oracle::Answer Oracle::work_out(const std::string& input) {
  const TemporaryFile file(runner_.state().scratch_name());
  const TemporaryFile output(runner_.state().scratch_name());
  write_file(file.path(), input);
  if (std::string complaint = check_.complaint_about(file.path()); !complaint.empty())
    return {std::move(complaint), true};
  if (!reference_) return {};
  sandbox::Command command = runner_.command_for(*reference_, reference_limits(*reference_, problem_.limits));
  command.input = file.path();
  command.output = output.path();
  const sandbox::Result result = runner_.sandbox().run(command);
  if (!result.succeeded()) return {"the reference solver " + describe_with_errors(result, command.limits)};
  return {.text = read_test_file(output.path())};
}

bool Oracle::accepts_reference_on(const std::string& input, const std::string& answer) {
  const Milliseconds time = reference_limits(reference_.value(), problem_.limits).time;
  return run_trial(*this, *reference_, input, answer, time).result.verdict == Verdict::accepted;
}

Trial run_trial(Oracle& oracle, const Program& program, std::string input, std::string expected,
                Milliseconds time, const TestCase* like) {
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
  TestResult result = run.glance(test, time, output.path());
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
