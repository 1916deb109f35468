#include "build/program.h"

#include <vector>

#include "language/command_line.h"

namespace grader {

namespace {

void add_instruments(const Instruments& instruments, sandbox::Command& run) {
  run.argv = concatenated(instruments.launcher, run.argv);
  run.environment = instruments.environment;
  run.view.visible.insert(run.view.visible.end(), instruments.visible.begin(), instruments.visible.end());
  if (instruments.libraries) {
    for (const fs::path& file : entries_of(instruments.libraries->files)) {
      if (file.extension() == ".so") give_file(run, file.filename(), file);
    }
    for (const fs::path& file : entries_of(instruments.libraries->files / kHarnessFolder))
      give_file(run, fs::path(kHarnessFolder) / file.filename(), file);
  }
  // The tools need memory of their own. The stack stays as it was, so that its overflow is seen as one.
  run.limits.memory_bytes = 3 * run.limits.memory_bytes + 512 * kMiB;
}

}  // namespace

sandbox::Command Program::command(const Limits& limits, const Strings& arguments) const {
  sandbox::Command run = tool_command(toolchain->run, limits.memory_bytes);
  run.argv = concatenated(std::move(run.argv), arguments);
  run.program = build.value().files;
  for (const std::string& name : layout.data) {
    if (!names_collide(name, sandbox::kProgramFolder)) run.files.push_back({name, run.program / name});
  }
  run.limits.cpu_time = limits.time;
  run.limits.wall_time = 2 * limits.time + std::chrono::seconds(1);
  run.limits.stack_bytes = limits.memory_bytes;
  run.limits.output_bytes = limits.output_bytes;
  run.limits.counts_errors = limits.counts_errors;
  if (instruments) add_instruments(*instruments, run);
  return run;
}

sandbox::Command Program::tool_command(const Strings& pattern, std::int64_t memory_bytes,
                                       const Strings& flags) const {
  return {.argv = expand(pattern, layout, memory_bytes - language->allowance.runtime_memory, flags),
          .environment = toolchain->environment,
          .fork_server = toolchain->fork_server,
          .view = {.visible = toolchain->visible, .layers = toolchain->layers},
          .limits = {.memory_bytes = memory_bytes}};
}

void keep_files_in(const fs::path& folder, sandbox::Command& command) {
  fs::remove_all(folder);
  fs::create_directories(folder);
  command.keep_in = folder;
}

void give_file(sandbox::Command& command, const std::string& name, const fs::path& source) {
  std::erase_if(command.files,
                [&](const sandbox::InputFile& file) { return names_collide(file.name, name); });
  command.files.push_back({name, source});
}

}  // namespace grader
