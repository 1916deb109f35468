#pragma once

#include "judge/build_cache.h"
#include "plugin/entry_point.h"

namespace grader {

/// The outcome of compiling.
struct Program {
  const Language* language = nullptr;
  Layout layout;
  /// Absent after a compile error.
  std::optional<BuildCache::Entry> build;
  /// Printable, and under the submission's own file names.
  std::string log;
  /// Whether the compiler ran into a limit, which it might not on another day.
  bool hit_limit = false;
};

}  // namespace grader
