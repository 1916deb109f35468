#include "judge/tasks/suite/suite_source.h"

#include <algorithm>

#include "core/strings.h"
#include "core/units.h"
#include "intake/arrangement.h"

namespace grader {

SuiteSource::SuiteSource(const std::vector<SourceFile>& suite_files, const Language& suite_language)
    : files(suite_files), language(suite_language) {
  for (const SourceFile& file : files)
    declarations.push_back(language.has_file(file.name) ? declarations_in(file.text, language.syntax)
                                                        : std::vector<Declaration>());
}

std::set<DeclarationId> SuiteSource::definitions_of(const CaseRecord& record) const {
  const std::size_t colon = record.place.rfind(':');
  const bool has_line = colon != std::string::npos;
  const std::string path = record.place.substr(0, colon);
  const std::int64_t line = has_line ? whole_number(record.place.substr(colon + 1)).value_or(0) : 0;
  const Strings names = split(record.place, '.');
  std::size_t best = 1;
  for (const SourceFile& file : files) best = std::max(best, common_ending(file.name, path));

  std::set<DeclarationId> found;
  for (std::size_t file = 0; file < files.size() && !record.place.empty(); ++file) {
    if (has_line && common_ending(files[file].name, path) < best) continue;
    for (std::size_t i = 0; i < declarations[file].size(); ++i) {
      const Declaration& each = declarations[file][i];
      const bool is_in_its_class =
          names.size() < 2 || (each.parent && contains(declarations[file][*each.parent].names, names[0]));
      if (each.kind == Declaration::Kind::function &&
          (has_line ? each.first_line <= line && line <= each.last_line
                    : is_in_its_class && contains(each.names, names.back())))
        found.emplace(file, i);
    }
  }
  return found;
}

}  // namespace grader
