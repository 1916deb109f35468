// Hand-in rules say what a problem expects a student to hand in. A task type sets them, and intake/ applies
// them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"

namespace grader {

/// The most that a course can allow.
inline constexpr std::int64_t kMaxHandInBytes = 64 * kMiB;

struct HandInRules {
  /// The ids of the languages that the problem takes; empty for all. Just kNoLanguage if it takes no program.
  Strings languages;
  /// Those in which the problem brings the entry point, so that the student writes only a part of the
  /// program.
  Strings part_languages;
  /// Patterns of names of files that belong to a submission though they are no source, such as a Makefile.
  Strings files;
  /// Whether the student's own build decides which files matter, so that all of them go along.
  bool takes_all_files = false;
  /// The paths of the reference's files, each with the package that it declares, where that is known. The
  /// problem's own code finds the student's by these. Empty where the names do not matter.
  std::map<std::string, std::optional<std::string>> layout;

  /// Of all files together. A program's sources have a limit of their own. It is not a part of a snapshot.
  std::int64_t max_bytes = 1 * kMiB;

  bool takes_programs() const { return !contains(languages, kNoLanguage); }
  /// Whether it takes a student's files just as they are, of any kind, for an autograder to make sense of.
  bool takes_folder() const { return !takes_programs() && takes_all_files; }
};

}  // namespace grader
