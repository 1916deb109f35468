// Hand-in rules say what a problem expects a student to hand in. A task type sets them, and intake/ applies
// them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/strings.h"
#include "core/submission.h"

namespace grader {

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

  bool takes_programs() const { return !contains(languages, kNoLanguage); }
};

}  // namespace grader
