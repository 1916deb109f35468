#pragma once

#include "judge/header_cache.h"
#include "judge/toolchains.h"
#include "sandbox/sandbox.h"

namespace grader {

struct CompilerOptions {
  Milliseconds time = std::chrono::seconds(20);
  std::int64_t memory_bytes = 2 * kGiB;
  std::int64_t cache_bytes = 1 * kGiB;
};

/// Compiles in the sandbox, and keeps what it makes in the build cache. Thread-safe.
class Compiler {
 public:
  struct Choices {
    /// Whether a cached build will do.
    bool reuse = true;
    /// Whether the language's shortcuts are tried.
    bool shortcuts = true;
  };

  Compiler(Toolchains& toolchains, sandbox::Sandbox& sandbox, const StateFolder& state,
           CompilerOptions options)
      : toolchains_(toolchains), sandbox_(sandbox), state_(state), options_(options) {}

  Program compile(const Language& language, const Submission& submission, Choices choices);
  /// Hash of everything that compiling depends on.
  std::string key_of(const Language& language, const Submission& submission);

 private:
  /// Fills in the program's build and log. False if it failed, and a shortcut could be the cause.
  bool attempt(const Submission& submission, const std::string& key, bool shortcuts, Program& program);
  /// What the language's `prepare` command leaves.
  BuildCache::Entry prepared_for(const Language& language);
  /// What its `precompile` shortcut has made that serves this submission.
  std::optional<BuildCache::Entry> precompiled_for(const Submission& submission, const Program& program);
  /// Into a new folder of that name. False if that failed.
  bool precompile(const Language& language, const Strings& headers, const fs::path& folder);
  /// `work` is a new folder for its files.
  sandbox::Command command_for(const Program& program, const Strings& pattern, const Submission& submission,
                               const fs::path& work);

  Toolchains& toolchains_;
  sandbox::Sandbox& sandbox_;
  const StateFolder& state_;
  CompilerOptions options_;
  BuildCache builds_{state_, options_.cache_bytes};
  HeaderCache headers_{state_, builds_};
  std::mutex preparing_;
};

}  // namespace grader
