#include "judge/toolchains.h"

#include "judge/command_line.h"

namespace grader {

const Toolchain& Toolchains::of(const Language& language) {
  const std::lock_guard lock(mutex_);
  if (!found_.contains(language.id)) found_[language.id] = find_toolchain(language, configured_);
  return found_[language.id];
}

void Toolchains::hide(const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  hidden_.insert(fs::weakly_canonical(folder));
}

sandbox::Command Toolchains::command(const Program& program, const Strings& pattern,
                                     std::int64_t memory_bytes) {
  const Toolchain& tools = of(*program.language);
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

}  // namespace grader
