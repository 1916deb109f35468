#include "search/reference_runs.h"

#include "build/recipe.h"
#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "io/text.h"
#include "judge/checks/check.h"
#include "judge/tasks/recipes.h"
#include "judge/tasks/test_run.h"
#include "prepare/test_set.h"

namespace grader {
namespace {

constexpr std::size_t kMaxRememberedBytes = 2 * kKiB;
constexpr std::size_t kMaxRemembered = 20'000;

}  // namespace

ReferenceRuns::ReferenceRuns(const Problem& problem, Builder& builder, const Runner& runner)
    : problem_(problem),
      runner_(runner),
      validation_(problem.search, builder, runner),
      task_(type_of(problem.task).make(problem.task, problem.checking, builder, runner)) {
  if (problem.search.reference && type_of(problem.task).has_plain_tests)
    reference_ =
        builder.build_tool(recipe_for(*problem.search.reference, problem, builder), "reference solver");
}

ReferenceRuns::Answer ReferenceRuns::answer_to(const std::string& input) {
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(input); found != known_.end()) return found->second;
  lock.unlock();
  Answer answer = run_reference(input);
  lock.lock();
  if (known_.size() == kMaxRemembered) known_.clear();
  if (input.size() + answer.text.size() <= kMaxRememberedBytes) known_[input] = answer;
  return answer;
}

ReferenceRuns::Answer ReferenceRuns::answer_to_typed(std::string& input) {
  if (Answer answer = answer_to(input); !answer.invalid) return answer;
  std::string tidy;
  for (const std::string& line : split(input.substr(0, input.find_last_not_of(" \t\n") + 1), '\n'))
    tidy += line.substr(0, line.find_last_not_of(" \t") + 1) + "\n";
  return answer_to(input = tidy);
}

ReferenceRuns::Answer ReferenceRuns::run_reference(const std::string& input) const {
  const TemporaryFile file = runner_.temporary();
  write_file(file.path(), input);
  if (std::string complaint = validation_.complaint_about(file.path()); !complaint.empty())
    return {std::move(complaint), true};
  if (!reference_) return {};
  // With the arguments and files that Judge::run_input gives it.
  TestCase test = problem_.tests.back();
  test.name = "input";
  test.input = {.path = file.path()};
  Runner::Captured run;
  try {
    run = task_->make_answer(
        test, command_for_test(*reference_, reference_limits(*reference_, problem_.limits), test));
  } catch (const InputError& error) {
    return {error.what(), true};
  }
  if (!run.failure.empty()) return {"the reference solver " + run.failure};
  return {.text = plain_text(std::move(run.output))};
}

}  // namespace grader
