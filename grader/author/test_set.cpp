#include "author/test_set.h"

#include <fmt/core.h>

#include "judge/failure.h"
#include "judge/input_check.h"
#include "judge/parallel.h"
#include "judge/program_checker.h"
#include "judge/snapshot.h"
#include "search/oracle.h"

namespace grader {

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
    const TemporaryFile output(runner.state().scratch_name());
    sandbox::Command command = runner.command_for(reference, reference_limits(reference, problem.limits));
    command.argv = concatenated(command.argv, test.arguments);
    for (const fs::path& name : test.files.empty() ? std::vector<fs::path>() : files_under(test.files))
      command.files.push_back({name, test.files / name});
    command.input = inputs[i].path;
    command.output = output.path();
    const ProgramChecker::Interaction outcome =
        interactor ? interactor->interact(
                         command, {inputs[i].path, nothing.path, output.path(), problem.checking.arguments},
                         false, {})
                   : ProgramChecker::Interaction{runner.sandbox().run(command)};
    const bool rejected = outcome.check && !outcome.check->accepted;
    if (rejected || !outcome.run.succeeded()) {
      throw std::runtime_error(fmt::format("test {}: the reference solver {}", test.name,
                                           rejected ? "is rejected: " + outcome.check->message
                                                    : describe_with_errors(outcome.run, command.limits)));
    }
    answers[i] = runner.state().store_blob(read_test_file(output.path()));
  });
  return answers;
}

}  // namespace grader
