// Compiles and runs a program as a Jobe server does: through a shell, with the caller's arguments, and with
// anything on standard error counting as a failure.
#pragma once

#include <string>
#include <vector>

#include "build/builder.h"
#include "build/runner.h"
#include "core/submission.h"
#include "language/language.h"

namespace grader {

struct JobeRun {
  /// The id of one that has a JobeRule.
  std::string language;
  std::string source;
  /// Empty for the language's default.
  std::string file;
  std::string input;
  /// By Jobe's names. The words of a list are joined by spaces.
  Templates parameters;
  std::vector<SourceFile> files;
  /// Other toolchains, which the program may start.
  std::vector<fs::path> visible;
  /// Whether a time-out is run again on an idle machine before it counts.
  bool confirms_time_out = false;
};

/// Jobe's own numbers.
enum class JobeOutcome {
  compile_error = 11,
  runtime_error = 12,
  time_limit = 13,
  success = 15,
  memory_limit = 17,
  internal_error = 20,
  overload = 21
};

struct JobeResult {
  JobeOutcome outcome = JobeOutcome::success;
  std::string compile_errors;
  std::string output;
  std::string errors;
  /// Of the program, if it ran.
  sandbox::Result run;
};

/// The grader's own failure is an exception.
JobeResult run_like_jobe(const JobeRun& run, Builder& builder, const Runner& runner);

}  // namespace grader
