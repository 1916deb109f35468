#pragma once

#include <mutex>
#include <set>

#include "judge/header_cache.h"
#include "judge/program.h"
#include "judge/toolchain.h"
#include "plugin/registry.h"
#include "sandbox/sandbox.h"

namespace grader {

struct RunnerOptions {
  ToolPaths tools;
  std::int64_t build_cache_bytes = 1 * kGiB;
  Milliseconds compile_time = std::chrono::seconds(20);
  std::int64_t compile_memory = 2 * kGiB;
};

/// Compiles programs and makes the sandbox commands that run them: students' and problems' alike.
/// Thread-safe. A missing or broken toolchain is an exception.
class Runner {
 public:
  Runner(const Registry& registry, sandbox::Sandbox& sandbox, const StateFolder& state,
         RunnerOptions options);

  Program compile(const Submission& submission, bool reuse = true);
  /// Does the work of the next `compile` of this submission. Failures are left for that to meet.
  void compile_ahead(const Submission& submission);
  /// For a problem's own programs. Throws, naming the `role`, if it does not compile.
  Program compile_tool(const Submission& submission, const std::string& role);
  /// Hash of everything that compiling depends on.
  std::string build_key(const Submission& submission);

  /// Runs the program under `limits`, which already include the language's allowance. The caller adds
  /// arguments, input and output.
  sandbox::Command command_for(const Program& program, const Limits& limits);

  /// Throws unless the language's self-test passes; with `compiler_too`, unless it compiles anew.
  /// Called each time before a crash or a compile error is blamed on a student, since a toolchain can
  /// break at any moment.
  void self_test(const Language& language, bool compiler_too);
  /// Keeps a folder out of every later run's reach, even where it lies inside a toolchain.
  void hide(const fs::path& folder);

  const Toolchain& toolchain(const Language& language);
  const Registry& registry() const { return registry_; }
  sandbox::Sandbox& sandbox() const { return sandbox_; }
  const StateFolder& state() const { return state_; }

 private:
  /// `compile` without the self-test that backs a compile error.
  Program try_compile(const Submission& submission, bool reuse, bool shortcuts);
  /// Fills in the program's build and log. False if it failed, and a shortcut could be the cause.
  bool run_compiler(const Submission& submission, Program& program, bool shortcuts);
  /// What the language's `prepare` command leaves.
  BuildCache::Entry prepared_for(const Language& language);
  /// Some of the submission's leading headers, precompiled.
  std::optional<BuildCache::Entry> precompiled_for(const Submission& submission, const Program& program);
  /// `work` is a new folder for its files.
  sandbox::Command compile_command(const Program& program, const Strings& pattern,
                                   const Submission& submission, const fs::path& work);
  sandbox::Command base_command(const Program& program, const Strings& pattern, std::int64_t memory_bytes);

  const Registry& registry_;
  sandbox::Sandbox& sandbox_;
  const StateFolder& state_;
  RunnerOptions options_;
  BuildCache builds_;
  HeaderCache headers_{state_, builds_};

  std::mutex preparing_;
  std::mutex mutex_;
  std::map<std::string, Toolchain> toolchains_;
  std::set<fs::path> hidden_;
  /// From compile_ahead, by build key.
  std::map<std::string, Program> compiled_ahead_;
};

/// Limits for a problem's generator, validator or checker.
inline constexpr Limits kToolLimits{std::chrono::seconds(20), 2 * kGiB, 1 * kGiB};

}  // namespace grader
