#pragma once

#include <string>

#include "core/problem.h"
#include "core/strings.h"
#include "io/json.h"
#include "language/language.h"
#include "plugin/registry.h"

namespace grader {

/// What a problem takes besides whole programs.
struct Parts {
  /// The ids of the languages in which it supplies the entry point itself.
  Strings languages;
  /// Patterns of names of files that belong to a submission though they are no source, such as a Makefile.
  Strings files;

  /// The language in which the problem takes this header alone; null if there is none.
  const Language* language_with_header(const std::string& file_name, const Registry& registry) const;
};

inline constexpr const char* kMakeHarness = "make";

Parts parts_taken_by(const BuildRules& rules, const Registry& registry);

/// From a daemon's page of a problem.
Parts parts_in(const Json& page);

/// The ids of the languages for submissions that have this harness.
Strings languages_with_harness(const std::string& name, const Registry& registry);

}  // namespace grader
