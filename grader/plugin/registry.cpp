#include "plugin/registry.h"

#include "io/files.h"

namespace grader {

Strings Registry::submission_languages() const {
  Strings ids = languages.names();
  std::erase_if(ids, [&](const std::string& id) { return languages.at(id).tools_only; });
  return ids;
}

std::string Registry::meant_among(const Strings& taken, const std::string& guess) const {
  const auto alike = std::ranges::find_if(taken, [&](const std::string& id) {
    return languages.has(id) && languages.at(id).extensions == languages.at(guess).extensions;
  });
  return alike == taken.end() || contains(taken, guess) ? guess : *alike;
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
    if (!language.tools_only && !language.secondary && contains(language.extensions, extension) &&
        (found == nullptr || language.preferred))
      found = &language;
  }
  return found;
}

const Language* Registry::language_with_header(const std::string& file_name) const {
  for (const std::string& id : submission_languages()) {
    const Language& language = languages.at(id);
    if (!language.secondary && contains(language.headers, extension_of(file_name))) return &language;
  }
  return nullptr;
}

const Language* Registry::jobe_language(const std::string& id) const {
  for (const std::string& each : submission_languages()) {
    if (!id.empty() && languages.at(each).jobe.id == id) return &languages.at(each);
  }
  return nullptr;
}

}  // namespace grader
