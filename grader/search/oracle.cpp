#include "search/oracle.h"

#include "io/text.h"

namespace grader {
namespace {

constexpr std::size_t kMaxRememberedBytes = 2 * kKiB;
constexpr std::size_t kMaxRemembered = 20'000;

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
  write_file(file.path(), input);
  if (std::string complaint = check_.complaint_about(file.path()); !complaint.empty())
    return {std::move(complaint), true};
  if (!reference_) return {};
  sandbox::Command command = runner_.command_for(*reference_, reference_limits(*reference_, problem_.limits));
  command.input = file.path();
  Runner::Captured run = runner_.capture(command);
  if (!run.failure.empty()) return {"the reference solver " + run.failure};
  return {.text = plain_text(std::move(run.output))};
}

}  // namespace grader
