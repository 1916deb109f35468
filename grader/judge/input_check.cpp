#include "judge/input_check.h"

#include <fmt/core.h>

#include "judge/failure.h"

namespace grader {
namespace {

std::string role_of(const Validator& validator) {
  return validator.name.empty() ? "validator" : "validator '" + validator.name + "'";
}

}  // namespace

InputCheck::InputCheck(Runner& runner, const SearchKit& kit) : runner_(runner), kit_(kit) {
  if (!kit.input_format.empty()) format_ = parse_input_format(kit.input_format);
  for (const Validator& validator : kit.validators)
    programs_.push_back(runner.compile_tool(validator.source, role_of(validator)));
}

std::string InputCheck::complaint_about(const fs::path& input, const TestFiles* test) const {
  try {
    if (format_) read_input(*format_, read_own_file(input));
  } catch (const InputError& error) {
    return error.what();
  }
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    const Validator& validator = kit_.validators[i];
    sandbox::Command command = runner_.command_for(programs_[i], kToolLimits);
    command.argv =
        concatenated(command.argv, test == nullptr ? validator.arguments : test->arguments_for(validator));
    command.input = input;
    if (test != nullptr) {
      for (const auto& [name, path] : test->files) command.files.push_back({name, path});
    }
    const sandbox::Result result = runner_.sandbox().run(command);
    if (result.ending == sandbox::Ending::exited &&
        (result.code == 42 || (result.code == 0 && !validator.only_42)))
      continue;
    return fmt::format("the {} {}", role_of(validator), describe_with_errors(result, command.limits));
  }
  return "";
}

}  // namespace grader
