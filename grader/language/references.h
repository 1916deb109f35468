#pragma once

#include <set>
#include <string>

#include "core/submission.h"
#include "language/language.h"

namespace grader {

/// The names by which one source file may refer to others.
struct References {
  /// The words of its import statements, and the parts of paths in them.
  std::set<std::string> imported;
  /// The names, without folders, of the files that it reads in as text.
  std::set<std::string> included;
  /// All its strings, of a path only the last part.
  std::set<std::string> quoted;
  /// All its words, and the parts of its strings.
  std::set<std::string> words;
};

References references_in(const SourceFile& file, const Language& language);

/// What an import statement calls the file.
std::string module_name(const std::string& file_name, const Language& language);

/// Whether its path is that of a test or a build script.
bool looks_like_test(const std::string& file_name, const Language& language);

}  // namespace grader
