#include "intake/file_languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
#include "intake/sources.h"
#include "io/files.h"
#include "language/language.h"

namespace grader {

FileLanguages::FileLanguages(const Registry& registry, const Strings& names, const Strings& wanted)
    : registry_(registry), wanted_(wanted) {
  const bool has_primary = std::ranges::any_of(names, [&](const std::string& name) {
    const std::string clean = clean_source_name(name, registry);
    return registry.language_of(clean) != nullptr || registry.language_with_header(clean) != nullptr;
  });
  for (const std::string& id : registry.submission_languages()) {
    const Language& language = registry.languages.at(id);
    if (language.secondary && (contains(wanted, id) || (!has_primary && !language.only_where_named)))
      admitted_.push_back(&language);
  }
}

std::vector<const Language*> FileLanguages::claiming(const std::string& name) const {
  if (const Language* primary = registry_.language_of(name)) return {primary};
  std::vector<const Language*> all = admitted_;
  std::erase_if(all, [&](const Language* each) { return !contains(each->extensions, extension_of(name)); });
  const auto is_wanted = [&](const Language* each) { return contains(wanted_, each->id); };
  if (std::ranges::any_of(all, is_wanted)) std::erase_if(all, std::not_fn(is_wanted));
  return all;
}

const Language* FileLanguages::of(const std::string& name) const {
  const std::vector<const Language*> all = claiming(name);
  return all.empty() ? nullptr : all[0];
}

const Language* FileLanguages::of(const SourceFile& file) const {
  std::vector<const Language*> all = claiming(file.name);
  if (all.size() < 2) return of(file.name);
  const auto signs = [&](const Language* each) {
    return std::ranges::count_if(each->syntax.typical_texts,
                                 [&](const std::string& text) { return contains(file.text, text); });
  };
  std::ranges::stable_sort(all, std::greater(), signs);
  if (signs(all[0]) > 2 * signs(all[1])) return all[0];
  throw InputError(fmt::format("{}: this could be {} or {}; name its language, {} or {}, as with --language",
                               file.name, all[0]->name, all[1]->name, all[0]->id, all[1]->id));
}

const Language* FileLanguages::with_header(const std::string& name) const {
  if (const Language* primary = registry_.language_with_header(name)) return primary;
  const auto found = std::ranges::find_if(
      admitted_, [&](const Language* each) { return contains(each->headers, extension_of(name)); });
  return found == admitted_.end() ? nullptr : *found;
}

Strings names_of(const std::vector<SourceFile>& files) {
  Strings names;
  std::ranges::transform(files, std::back_inserter(names), &SourceFile::name);
  return names;
}

}  // namespace grader
