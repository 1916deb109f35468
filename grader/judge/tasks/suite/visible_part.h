// The visible part of a suite is what its visible cases are built and run with. A program may print anything
// that it can read there, so the hidden cases are taken out, and so is all that only they use: tables,
// helpers and files.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/submission.h"
#include "judge/tasks/suite/suite_source.h"

namespace grader {

/// Where some cases of a suite are.
struct CaseCode {
  std::set<DeclarationId> definitions;
  /// The files that the runner found them in, where it says.
  std::set<std::string> files;
};

/// It goes by names, so the caller must check that the visible cases still pass.
std::vector<SourceFile> visible_part_of(const SuiteSource& source, const CaseCode& visible,
                                        const CaseCode& hidden);

}  // namespace grader
