#include "judge/compiler.h"

#include <fmt/core.h>
#include <csignal>

#include "io/hash.h"
#include "io/log.h"
#include "judge/compile_log.h"
#include "judge/failure.h"
#include "judge/leading_headers.h"

namespace grader {
namespace {

using sandbox::Ending;
using namespace std::chrono_literals;

}  // namespace

Program Compiler::compile(const Language& language, const Submission& submission, Choices choices) {
  const std::string key = key_of(language, submission);
  Program program{&language, lay_out(submission, language)};
  if (choices.reuse) program.build = builds_.find(key);
  if (program.build) {
    program.log = program.build->log;
  } else if (!attempt(submission, key, choices.shortcuts, program)) {
    attempt(submission, key, false, program);
  }
  return program;
}

std::string Compiler::key_of(const Language& language, const Submission& submission) {
  Strings parts{toolchains_.of(language).fingerprint};
  for (const SourceFile& file : submission.files)
    parts.insert(parts.end(), {file.is_data ? "/" + file.name : file.name, file.text});
  return hash_of_parts(parts);
}

bool Compiler::attempt(const Submission& submission, const std::string& key, bool shortcuts,
                       Program& program) {
  const Toolchain& tools = toolchains_.of(*program.language);
  Strings pattern = tools.compile;
  const std::optional<BuildCache::Entry> precompiled =
      shortcuts ? precompiled_for(submission, program) : std::nullopt;
  if (shortcuts) pattern = concatenated(pattern, tools.faster);
  if (precompiled) pattern = concatenated(pattern, program.language->shortcuts.use_precompiled);
  const TemporaryFile work(state_.scratch_name());
  sandbox::Command command = command_for(program, pattern, submission, work.path());
  const std::optional<BuildCache::Entry> given =
      tools.prepare.empty() ? precompiled : prepared_for(*program.language);
  if (given) command.program = given->files;

  sandbox::Result result = sandbox_.run(command);
  if (result.ending == Ending::wall_limit || result.ending == Ending::starved)
    result = sandbox_.run_alone(command);
  if (result.ending == Ending::starved || (result.ending == Ending::signalled && result.code == SIGKILL)) {
    throw std::runtime_error("the compiler " + describe_ending(result, command.limits));
  }
  program.hit_limit = result.ending != Ending::exited;
  program.log = compile_log(submission, program, result, command.limits);
  if (result.succeeded() && !lacks_entry_point(program))
    program.build = builds_.store(key, command.keep_in, program.log);
  return result.succeeded() || pattern == tools.compile || result.ending == Ending::cpu_limit;
}

BuildCache::Entry Compiler::prepared_for(const Language& language) {
  const std::string key = hash_of_parts({"prepared", toolchains_.of(language).fingerprint});
  const std::lock_guard lock(preparing_);
  if (std::optional<BuildCache::Entry> known = builds_.find(key)) return *known;
  const TemporaryFile work(state_.scratch_name());
  sandbox::Command command = command_for({&language}, toolchains_.of(language).prepare, {}, work.path());
  command.limits.cpu_time = command.limits.wall_time = 10min;
  const sandbox::Result result = sandbox_.run(command);
  if (!result.succeeded())
    throw std::runtime_error(fmt::format("preparing {}, the toolchain {}", language.name,
                                         describe_with_errors(result, command.limits)));
  return builds_.store(key, command.keep_in, "");
}

std::optional<BuildCache::Entry> Compiler::precompiled_for(const Submission& submission,
                                                           const Program& program) {
  const Language& language = *program.language;
  if (language.shortcuts.precompile.empty() || submission.files.size() != 1) return std::nullopt;
  // It appears as a folder beside the source, where a file or a namespace of that name would go.
  for (const std::string& name : {program.layout.main, program.layout.entry}) {
    if (name.starts_with(sandbox::kProgramFolder)) return std::nullopt;
  }
  const Strings wanted = language.shortcuts.header_line.empty()
                             ? Strings{"one for all programs"}
                             : leading_headers(submission.files[0].text, language);
  return headers_.find(
      toolchains_.of(language).fingerprint, wanted,
      [&](const Strings& headers, const fs::path& folder) { return precompile(language, headers, folder); });
}

bool Compiler::precompile(const Language& language, const Strings& headers, const fs::path& folder) {
  Submission source{language.id};
  Program maker{&language};
  if (language.shortcuts.header_line.empty()) {
    source = language.self_test_program();
    maker.layout = lay_out(source, language);
  } else {
    // Beside the first header, so that the folder for the result exists.
    const std::string name = fs::path(headers[0]).replace_filename(".headers");
    source.files = {{name, source_naming(headers, language)}};
    maker.layout = {.names = {name}, .sources = {name}, .main = headers[0]};
  }
  const TemporaryFile work(state_.scratch_name());
  const sandbox::Command command =
      command_for(maker, toolchains_.of(language).precompile, source, work.path());
  const sandbox::Result result = sandbox_.run(command);
  // Later compilations must not find its source.
  fs::remove(command.keep_in / maker.layout.names[0]);
  fs::rename(command.keep_in, folder);
  // A header's warning would otherwise be missing from the logs.
  return result.succeeded() && result.errors.empty();
}

sandbox::Command Compiler::command_for(const Program& program, const Strings& pattern,
                                       const Submission& submission, const fs::path& work) {
  // A language without a compiler passes through the sandbox too, which collects its files.
  sandbox::Command command =
      toolchains_.command(program, pattern.empty() ? Strings{"/bin/true"} : pattern, options_.memory_bytes);
  command.limits.cpu_time = options_.time;
  command.limits.wall_time = options_.time + 5s;
  command.limits.stack_bytes = 64 * kMiB;
  command.limits.file_bytes = 512 * kMiB;
  command.limits.files = 4096;
  command.limits.processes = 256;
  command.keep_in = work / "built";
  fs::create_directories(command.keep_in);
  for (std::size_t i = 0; i < submission.files.size(); ++i) {
    command.files.push_back({program.layout.names[i], work / std::to_string(i)});
    write_file(command.files.back().source, submission.files[i].text);
  }
  log_debug("compiling: " + join(command.argv, " "));
  return command;
}

}  // namespace grader
