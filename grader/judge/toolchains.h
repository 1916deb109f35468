#pragma once

#include <mutex>
#include <set>

#include "judge/program.h"
#include "judge/toolchain.h"
#include "sandbox/command.h"

namespace grader {

/// This machine's toolchains, each found when it is first needed, and what their runs may see. Thread-safe.
class Toolchains {
 public:
  explicit Toolchains(ToolPaths configured) : configured_(std::move(configured)) {}

  /// Throws MissingTool if it is not installed.
  const Toolchain& of(const Language& language);
  /// Keeps a folder out of every later command's reach, even where it lies inside a toolchain.
  void hide(const fs::path& folder);
  /// One of a language's commands, filled in for the program, with the toolchain's environment and view.
  sandbox::Command command(const Program& program, const Strings& pattern, std::int64_t memory_bytes);

 private:
  ToolPaths configured_;
  std::mutex mutex_;
  std::map<std::string, Toolchain> found_;
  std::set<fs::path> hidden_;
};

}  // namespace grader
