#pragma once

#include <string>
#include <vector>

#include "core/strings.h"
#include "core/submission.h"
#include "language/language.h"

namespace grader {

struct LibraryUse {
  std::string file;
  int line = 0;
  std::string name;
};

/// Where the student's files use one of `names` that is not their own or the problem's, in a language with
/// braces. A name may have a qualifier: "Arrays.sort". It goes by tokens, and in doubt takes a name for the
/// student's.
std::vector<LibraryUse> library_uses(const std::vector<SourceFile>& files, const Strings& names,
                                     const Language& language);

}  // namespace grader
