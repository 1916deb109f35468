#include "judge/runner.h"

#include <fmt/core.h>

#include "io/text.h"
#include "judge/failure.h"

namespace grader {

using namespace std::chrono_literals;

Runner::Runner(const Registry& registry, sandbox::Sandbox& sandbox, const StateFolder& state,
               const RunnerOptions& options)
    : registry_(registry),
      sandbox_(sandbox),
      state_(state),
      toolchains_(options.tools),
      compiler_(toolchains_, sandbox, state, options.compile) {
  hide(state.cache().parent_path());
}

Program Runner::compile(const Submission& submission, bool reuse) {
  const Language& language = registry_.languages.at(submission.language);
  Program program = compiler_.compile(language, submission, {.reuse = reuse});
  if (!program.build) self_test(language, true);
  return program;
}

Program Runner::compile_tool(const Submission& submission, const std::string& role) {
  Program program = compile(submission);
  if (!program.build)
    throw std::runtime_error(fmt::format("the {} does not compile:\n{}", role, trim(program.log)));
  return program;
}

std::string Runner::build_key(const Submission& submission) {
  return compiler_.key_of(registry_.languages.at(submission.language), submission);
}

sandbox::Command Runner::command_for(const Program& program, const Limits& limits) {
  sandbox::Command command =
      toolchains_.command(program, toolchain(*program.language).run, limits.memory_bytes);
  command.program = program.build.value().files;
  for (const std::string& name : program.layout.data) command.files.push_back({name, command.program / name});
  command.limits.cpu_time = limits.time;
  command.limits.wall_time = 2 * limits.time + 1s;
  command.limits.stack_bytes = limits.memory_bytes;
  command.limits.output_bytes = limits.output_bytes;
  return command;
}

Runner::Captured Runner::capture(sandbox::Command command) {
  const TemporaryFile output(state_.scratch_name());
  command.output = output.path();
  const sandbox::Result result = sandbox_.run(command);
  if (!result.succeeded()) return {describe_with_errors(result, command.limits)};
  return {.output = read_own_file(output.path())};
}

void Runner::self_test(const Language& language, bool compiler_too) {
  const auto broken = [&](const std::string& detail) {
    return std::runtime_error(fmt::format(
        "{} fails its self-test{}: {}", language.name,
        language.package.empty() ? "" : " (is the package " + language.package + " installed?)", detail));
  };
  const Program program =
      compiler_.compile(language, language.self_test_program(), {.reuse = !compiler_too, .shortcuts = false});
  if (!program.build) throw broken(last_lines(program.log));
  const TemporaryFile input(state_.scratch_name());
  write_file(input.path(), "20 22\n");
  sandbox::Command command = command_for(program, language.limits_for({.time = 10s, .output_bytes = kKiB}));
  command.input = input.path();
  const Captured run = capture(command);
  if (!run.failure.empty()) throw broken(run.failure);
  if (trim(run.output) != "42")
    throw broken(fmt::format("it printed '{}' as the sum of 20 and 22", excerpt(run.output)));
}

}  // namespace grader
