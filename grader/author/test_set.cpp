#include "author/test_set.h"

#include <fmt/core.h>

#include "io/parallel.h"
#include "io/text.h"
#include "judge/failure.h"
#include "judge/input_check.h"
#include "judge/program_checker.h"
#include "judge/snapshot.h"
#include "search/oracle.h"

namespace grader {
namespace {

/// Its output is what a testlib interactor writes for the checker.
Runner::Captured capture_talk(const ProgramChecker& interactor, const sandbox::Command& command,
                              const Blob& no_answer, const Strings& arguments, const StateFolder& state) {
  const TemporaryFile output(state.scratch_name());
  const CheckFiles files{command.input, no_answer.path, output.path(), arguments};
  const ProgramChecker::Interaction talk = interactor.interact(command, files, false, {});
  if (talk.check && !talk.check->accepted) return {"is rejected: " + talk.check->message};
  if (!talk.run.succeeded()) return {describe_with_errors(talk.run, command.limits)};
  return {.output = read_own_file(output.path())};
}

}  // namespace

std::vector<Blob> make_inputs(const Descriptor& problem, const TestListing& listing, Runner& runner) {
  const Program generator =
      problem.generated.empty() ? Program() : runner.compile_tool(*problem.kit.generator, "generator");
  std::vector<Blob> inputs(listing.tests.size());
  for_each_index(inputs.size(), runner.sandbox().slots(), [&](std::size_t i) {
    const TestFiles& test = listing.tests[i];
    inputs[i] = test.generated()
                    ? generate_input(generator, test.name, problem.generated.at(test.name), runner)
                    : runner.state().store_blob(read_test_file(test.input));
  });
  return inputs;
}

Strings validate_inputs(const Descriptor& problem, const TestListing& listing,
                        const std::vector<Blob>& inputs, Runner& runner) {
  const InputCheck check(runner, problem.kit);
  Strings complaints(inputs.size());
  for_each_index(inputs.size(), runner.sandbox().slots(), [&](std::size_t i) {
    const std::string complaint = check.complaint_about(inputs[i].path, &listing.tests[i]);
    if (!complaint.empty())
      complaints[i] = fmt::format("the input of {} is not valid: {}", listing.tests[i].name, complaint);
  });
  std::erase(complaints, "");
  return complaints;
}

std::vector<Blob> make_answers(const Descriptor& problem, const Submission& solver,
                               const TestListing& listing, const std::vector<Blob>& inputs, Runner& runner) {
  const Program reference = runner.compile_tool(solver, "reference solver");
  std::optional<ProgramChecker> interactor;
  if (problem.checking.interactor)
    interactor.emplace(runner, *problem.checking.interactor, problem.checking.limits, "interactor");
  const Blob nothing = runner.state().store_blob("");
  std::vector<Blob> answers(inputs.size(), nothing);
  for_each_index(inputs.size(), runner.sandbox().slots(), [&](std::size_t i) {
    const TestFiles& test = listing.tests[i];
    if (!problem.needs_answers()) {
      if (fs::exists(test.answer)) answers[i] = runner.state().store_blob(read_test_file(test.answer));
      return;
    }
    sandbox::Command command = runner.command_for(reference, reference_limits(reference, problem.limits));
    command.argv = concatenated(command.argv, test.arguments);
    for (const auto& [name, path] : test.files) command.files.push_back({name, path});
    command.input = inputs[i].path;
    Runner::Captured run =
        interactor ? capture_talk(*interactor, command, nothing, problem.checking.arguments, runner.state())
                   : runner.capture(command);
    if (!run.failure.empty())
      throw std::runtime_error(fmt::format("test {}: the reference solver {}", test.name, run.failure));
    answers[i] = runner.state().store_blob(plain_text(std::move(run.output)));
  });
  return answers;
}

}  // namespace grader
