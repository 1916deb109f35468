#include "judge/runner.h"

#include <fmt/core.h>

#include <csignal>

#include "io/hash.h"
#include "io/log.h"
#include "io/text.h"
#include "judge/command_line.h"
#include "judge/compile_log.h"
#include "judge/failure.h"
#include "judge/leading_headers.h"

namespace grader {
namespace {

using sandbox::Ending;
using namespace std::chrono_literals;

}  // namespace

Runner::Runner(const Registry& registry, sandbox::Sandbox& sandbox, const StateFolder& state,
               RunnerOptions options)
    : registry_(registry),
      sandbox_(sandbox),
      state_(state),
      options_(std::move(options)),
      builds_(state, options_.build_cache_bytes) {
  hide(state.cache().parent_path());
}

const Toolchain& Runner::toolchain(const Language& language) {
  const std::lock_guard lock(mutex_);
  if (!toolchains_.contains(language.id)) toolchains_[language.id] = find_toolchain(language, options_.tools);
  return toolchains_[language.id];
}

void Runner::hide(const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  hidden_.insert(fs::weakly_canonical(folder));
}

std::string Runner::build_key(const Submission& submission) {
  Strings parts{toolchain(registry_.languages.at(submission.language)).fingerprint};
  for (const SourceFile& file : submission.files)
    parts.insert(parts.end(), {file.is_data ? "/" + file.name : file.name, file.text});
  return hash_of_parts(parts);
}

sandbox::Command Runner::base_command(const Program& program, const Strings& pattern,
                                      std::int64_t memory_bytes) {
  const Toolchain& tools = toolchain(*program.language);
  sandbox::Command command{
      .argv = expand(pattern, program.layout, memory_bytes - program.language->allowance.runtime_memory),
      .environment = tools.environment,
      .view = {.visible = tools.visible},
      .limits = {.memory_bytes = memory_bytes}};
  const std::lock_guard lock(mutex_);
  for (const fs::path& folder : hidden_) {
    const auto exposes = [&](const fs::path& visible) { return sandbox::is_within(folder, visible); };
    if (std::ranges::any_of(tools.visible, exposes)) command.view.hidden.push_back(folder);
  }
  return command;
}

sandbox::Command Runner::command_for(const Program& program, const Limits& limits) {
  sandbox::Command command = base_command(program, toolchain(*program.language).run, limits.memory_bytes);
  command.program = program.build.value().files;
  for (const std::string& name : program.layout.data) command.files.push_back({name, command.program / name});
  command.limits.cpu_time = limits.time;
  command.limits.wall_time = 2 * limits.time + 1s;
  command.limits.stack_bytes = limits.memory_bytes;
  command.limits.output_bytes = limits.output_bytes;
  return command;
}

sandbox::Command Runner::compile_command(const Program& program, const Strings& pattern,
                                         const Submission& submission, const fs::path& work) {
  // A language without a compiler passes through the sandbox too, which collects its files.
  sandbox::Command command =
      base_command(program, pattern.empty() ? Strings{"/bin/true"} : pattern, options_.compile_memory);
  command.limits.cpu_time = options_.compile_time;
  command.limits.wall_time = options_.compile_time + 5s;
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

std::optional<BuildCache::Entry> Runner::precompiled_for(const Submission& submission,
                                                         const Program& program) {
  const Language& language = *program.language;
  const auto takes_its_place = [](const std::string& name) {
    return name.starts_with(sandbox::kProgramFolder);
  };
  if (submission.files.size() != 1 || std::ranges::any_of(program.layout.names, takes_its_place))
    return std::nullopt;
  const auto precompile = [&](const Strings& headers, const fs::path& folder) {
    // Beside the first header, so that the folder for the result exists.
    const std::string name = fs::path(headers[0]).replace_filename(".headers");
    const Program maker{&language, {.names = {name}, .sources = {name}, .main = headers[0]}};
    const TemporaryFile work(state_.scratch_name());
    const Submission source{language.id, {{name, source_naming(headers, language)}}};
    const sandbox::Command command =
        compile_command(maker, toolchain(language).precompile, source, work.path());
    const sandbox::Result result = sandbox_.run(command);
    fs::rename(command.keep_in, folder);
    // A header's warning would otherwise be missing from the logs.
    return result.succeeded() && result.errors.empty();
  };
  return headers_.find(toolchain(language).fingerprint, leading_headers(submission.files[0].text, language),
                       precompile);
}

BuildCache::Entry Runner::prepared_for(const Language& language) {
  const std::string key = hash_of_parts({"prepared", toolchain(language).fingerprint});
  const std::lock_guard lock(preparing_);
  if (std::optional<BuildCache::Entry> known = builds_.find(key)) return *known;
  const TemporaryFile work(state_.scratch_name());
  sandbox::Command command = compile_command({&language}, toolchain(language).prepare, {}, work.path());
  command.limits.cpu_time = command.limits.wall_time = 10min;
  const sandbox::Result result = sandbox_.run(command);
  if (!result.succeeded())
    throw std::runtime_error(fmt::format("preparing {}, the toolchain {}", language.name,
                                         describe_with_errors(result, command.limits)));
  return builds_.store(key, command.keep_in, "");
}

bool Runner::run_compiler(const Submission& submission, Program& program, bool shortcuts) {
  const Toolchain& tools = toolchain(*program.language);
  Strings pattern = tools.compile;
  const std::optional<BuildCache::Entry> headers =
      shortcuts ? precompiled_for(submission, program) : std::nullopt;
  if (shortcuts) pattern = concatenated(pattern, tools.faster);
  if (headers) pattern = concatenated(pattern, program.language->shortcuts.use_precompiled);
  const TemporaryFile work(state_.scratch_name());
  sandbox::Command command = compile_command(program, pattern, submission, work.path());
  const std::optional<BuildCache::Entry> given =
      tools.prepare.empty() ? headers : prepared_for(*program.language);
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
    program.build = builds_.store(build_key(submission), command.keep_in, program.log);
  return result.succeeded() || pattern == tools.compile || result.ending == Ending::cpu_limit;
}

Program Runner::try_compile(const Submission& submission, bool reuse, bool shortcuts) {
  const Language& language = registry_.languages.at(submission.language);
  Program program{&language, lay_out(submission, language)};
  if (reuse) program.build = builds_.find(build_key(submission));
  if (program.build) {
    program.log = program.build->log;
  } else if (!run_compiler(submission, program, shortcuts)) {
    run_compiler(submission, program, false);
  }
  return program;
}

void Runner::compile_ahead(const Submission& submission) {
  try {
    const std::string key = build_key(submission);
    Program program = compile(submission);
    const std::lock_guard lock(mutex_);
    compiled_ahead_[key] = std::move(program);
  } catch (const std::runtime_error& error) {
    log_debug(error.what());
  }
}

Program Runner::compile(const Submission& submission, bool reuse) {
  const std::string key = build_key(submission);
  if (const std::lock_guard lock(mutex_); compiled_ahead_.contains(key))
    return std::move(compiled_ahead_.extract(key).mapped());
  Program program = try_compile(submission, reuse, true);
  if (!program.build) self_test(*program.language, true);
  return program;
}

Program Runner::compile_tool(const Submission& submission, const std::string& role) {
  Program program = compile(submission);
  if (!program.build)
    throw std::runtime_error(fmt::format("the {} does not compile:\n{}", role, trim(program.log)));
  return program;
}

void Runner::self_test(const Language& language, bool compiler_too) {
  const auto broken = [&](const std::string& detail) {
    return std::runtime_error(fmt::format(
        "{} fails its self-test{}: {}", language.name,
        language.package.empty() ? "" : " (is the package " + language.package + " installed?)", detail));
  };
  const Program program = try_compile({language.id, {{"main" + language.extensions[0], language.self_test}}},
                                      !compiler_too, false);
  if (!program.build) throw broken(last_lines(program.log));
  const TemporaryFile input(state_.scratch_name());
  const TemporaryFile output(state_.scratch_name());
  write_file(input.path(), "20 22\n");
  sandbox::Command command = command_for(program, language.limits_for({.time = 10s, .output_bytes = kKiB}));
  command.input = input.path();
  command.output = output.path();
  const sandbox::Result result = sandbox_.run(command);
  if (!result.succeeded()) throw broken(describe_with_errors(result, command.limits));
  const std::string printed = read_own_file(output.path());
  if (trim(printed) != "42")
    throw broken(fmt::format("it printed '{}' as the sum of 20 and 22", excerpt(printed)));
}

}  // namespace grader
