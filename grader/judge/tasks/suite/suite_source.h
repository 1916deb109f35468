// A suite's source is its files, cut into declarations, so that the code of one case can be found and
// changed.
#pragma once

#include <cstddef>
#include <set>
#include <utility>
#include <vector>

#include "core/submission.h"
#include "judge/tasks/suite/case_records.h"
#include "language/declarations.h"
#include "language/language.h"

namespace grader {

/// The index of a file, and of a declaration in it.
using DeclarationId = std::pair<std::size_t, std::size_t>;

class SuiteSource {
 public:
  /// Keeps references to both.
  SuiteSource(const std::vector<SourceFile>& suite_files, const Language& suite_language);

  /// The functions that define the case: one, several overloads, or none if they cannot be found.
  std::set<DeclarationId> definitions_of(const CaseRecord& record) const;

  const Declaration& at(DeclarationId id) const { return declarations[id.first][id.second]; }

  const std::vector<SourceFile>& files;
  const Language& language;
  /// By the file's index. A file of data has none.
  std::vector<std::vector<Declaration>> declarations;
};

}  // namespace grader
