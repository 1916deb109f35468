#include "author/test_set.h"

#include <fmt/core.h>

#include "judge/failure.h"
#include "judge/parallel.h"
#include "judge/snapshot.h"

namespace grader {

std::vector<Blob> make_inputs(const Descriptor& problem, const TestListing& listing, Runner& runner) {
  const Program generator =
      problem.generated.empty() ? Program() : runner.compile_tool(*problem.generator, "generator");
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
  if (!problem.validator) return {};
  const Program validator = runner.compile_tool(*problem.validator, "validator");
  Strings complaints(inputs.size());
  for_each_index(inputs.size(), runner.sandbox().slots(), [&](std::size_t i) {
    sandbox::Command command = runner.command_for(validator, kToolLimits);
    command.input = inputs[i].path;
    const sandbox::Result result = runner.sandbox().run(command);
    // 42 is how ICPC validators accept.
    if (result.ending == sandbox::Ending::exited && (result.code == 0 || result.code == 42)) return;
    complaints[i] = fmt::format("the input of {} is not valid: the validator {}", listing.tests[i].name,
                                describe_with_errors(result, command.limits));
  });
  std::erase(complaints, "");
  return complaints;
}

std::vector<Blob> make_answers(const Descriptor& problem, const TestListing& listing,
                               const std::vector<Blob>& inputs, Runner& runner) {
  const Program reference = runner.compile_tool(problem.reference.value(), "reference solver");
  // Loose, so that answers can be made before the limits are tuned; `verify` holds it to the real ones.
  Limits limits = reference.language->limits_for(problem.limits);
  limits.time = std::max<Milliseconds>(3 * limits.time, std::chrono::seconds(5));
  limits.memory_bytes = std::max(2 * limits.memory_bytes, 1 * kGiB);
  std::vector<Blob> answers(inputs.size());
  for_each_index(inputs.size(), runner.sandbox().slots(), [&](std::size_t i) {
    const TemporaryFile output(runner.state().scratch_name());
    sandbox::Command command = runner.command_for(reference, limits);
    command.input = inputs[i].path;
    command.output = output.path();
    const sandbox::Result result = runner.sandbox().run(command);
    if (!result.succeeded()) {
      throw std::runtime_error(fmt::format("test {}: the reference solver {}", listing.tests[i].name,
                                           describe_with_errors(result, command.limits)));
    }
    answers[i] = runner.state().store_blob(read_test_file(output.path()));
  });
  return answers;
}

}  // namespace grader
