#include "plugin/parts.h"

#include <algorithm>

#include "language/entry_point.h"

namespace grader {

const Language* Parts::language_with_header(const std::string& file_name, const Registry& registry) const {
  const Language* found = nullptr;
  for (const std::string& id : languages) {
    const Language* language = registry.languages.has(id) ? &registry.languages.at(id) : nullptr;
    if (language != nullptr && contains(language->headers, extension_of(file_name)) &&
        (found == nullptr || language->preferred))
      found = language;
  }
  return found;
}

Parts parts_taken_by(const BuildRules& rules, const Registry& registry) {
  Parts parts{rules.harness.languages, rules.required};
  if (rules.harness.name == kMakeHarness)
    parts.files = concatenated(parts.files, {"Makefile", "GNUmakefile", "*.mk"});
  if (!rules.harness.name.empty()) return parts;
  for (const auto& [id, files] : rules.provided) {
    const Language& language = registry.languages.at(id);
    const auto starts = [&](const SourceFile& file) {
      return !file.is_data && (has_entry_point(file, language) || is_named_main(file.name));
    };
    if (std::ranges::any_of(files, starts)) parts.languages.push_back(id);
  }
  return parts;
}

Parts parts_in(const Json& page) {
  if (!page.contains("parts")) return {};
  return {page["parts"].at("languages"), page["parts"].at("files")};
}

Strings languages_with_harness(const std::string& name, const Registry& registry) {
  Strings ids = registry.submission_languages();
  std::erase_if(ids,
                [&](const std::string& id) { return !registry.languages.at(id).harnesses.contains(name); });
  return ids;
}

}  // namespace grader
