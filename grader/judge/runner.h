#pragma once

#include "judge/compiler.h"
#include "plugin/registry.h"

namespace grader {

struct RunnerOptions {
  ToolPaths tools;
  CompilerOptions compile;
};

/// Compiles and runs programs, students' and problems' alike, in any language of the registry.
/// Thread-safe. A missing or broken toolchain is an exception.
class Runner {
 public:
  Runner(const Registry& registry, sandbox::Sandbox& sandbox, const StateFolder& state,
         const RunnerOptions& options);

  Program compile(const Submission& submission, bool reuse = true);
  /// For a problem's own programs. Throws, naming the `role`, if it does not compile.
  Program compile_tool(const Submission& submission, const std::string& role);
  /// Hash of everything that compiling depends on.
  std::string build_key(const Submission& submission);

  /// Runs the program under `limits`, which already include the language's allowance. The caller adds
  /// arguments, input and output.
  sandbox::Command command_for(const Program& program, const Limits& limits);

  struct Captured {
    /// How it failed, to follow the program's name; empty if it did not.
    std::string failure;
    std::string output;
  };
  /// Runs a program whose output is wanted whole, and not judged.
  Captured capture(sandbox::Command command);

  /// Throws unless the language's self-test passes; with `compiler_too`, unless it compiles anew.
  /// Called each time before a crash or a compile error is blamed on a student, since a toolchain can
  /// break at any moment.
  void self_test(const Language& language, bool compiler_too);

  /// Keeps a folder out of every later run's reach.
  void hide(const fs::path& folder) { toolchains_.hide(folder); }
  const Toolchain& toolchain(const Language& language) { return toolchains_.of(language); }
  const Registry& registry() const { return registry_; }
  sandbox::Sandbox& sandbox() const { return sandbox_; }
  const StateFolder& state() const { return state_; }

 private:
  const Registry& registry_;
  sandbox::Sandbox& sandbox_;
  const StateFolder& state_;
  Toolchains toolchains_;
  Compiler compiler_;
};

/// Limits for a problem's generator, validator or checker.
inline constexpr Limits kToolLimits{std::chrono::seconds(20), 2 * kGiB, 1 * kGiB};

}  // namespace grader
