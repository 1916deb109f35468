#include "plugin/registry.h"

namespace grader {

void Registry::load_folder(const std::filesystem::path& root) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(root / "language", absent)) {
    if (!std::filesystem::exists(entry.path() / "plugin.yaml", absent)) continue;
    try {
      languages.add(entry.path().filename(), std::make_shared<Language>(load_language(entry.path())));
    } catch (const InputError& error) {
      errors.emplace_back(error.what());
    }
  }
}

const Language* Registry::language_of(const std::string& file_name) const {
  const std::string extension = extension_of(file_name);
  const Language* found = nullptr;
  for (const std::string& id : languages.names()) {
    const Language& language = languages.at(id);
    if (contains(language.extensions, extension) && (found == nullptr || language.preferred))
      found = &language;
  }
  return found;
}

}  // namespace grader
