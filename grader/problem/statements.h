#pragma once

#include "problem/descriptor.h"

namespace grader {

struct Statement {
  /// "ko"; empty where the file's name has none.
  std::string language;
  std::string markdown;
};

/// The one without a language, or else the English one, comes first. A package's LaTeX is shown as it
/// is written, apart from its headings.
std::vector<Statement> read_statements(const Descriptor& problem);

}  // namespace grader
