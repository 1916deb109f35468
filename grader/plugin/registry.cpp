#include "plugin/registry.h"

namespace grader {

Strings Registry::submission_languages() const {
  Strings ids = languages.names();
  std::erase_if(ids, [&](const std::string& id) { return languages.at(id).tools_only; });
  return ids;
}

Strings Registry::languages_called(const std::string& name) const {
  Strings ids;
  for (const std::string& id : submission_languages()) {
    const Language& language = languages.at(id);
    if (id == name || contains(language.aliases, name))
      ids.insert(language.preferred ? ids.begin() : ids.end(), id);
  }
  return ids;
}

const Language* Registry::language_of(const std::string& file_name) const {
  const std::string extension = extension_of(file_name);
  const Language* found = nullptr;
  for (const std::string& id : languages.names()) {
    const Language& language = languages.at(id);
    if (!language.tools_only && contains(language.extensions, extension) &&
        (found == nullptr || language.preferred))
      found = &language;
  }
  return found;
}

const Language* Registry::language_with_header(const std::string& file_name) const {
  for (const std::string& id : submission_languages()) {
    if (contains(languages.at(id).headers, extension_of(file_name))) return &languages.at(id);
  }
  return nullptr;
}

}  // namespace grader
