#include "plugin/registry.h"

#include "io/files.h"

namespace grader {
namespace {

std::vector<fs::path> plugin_folders(const fs::path& parent) {
  std::vector<fs::path> folders;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(parent, absent)) {
    if (fs::exists(entry.path() / "plugin.yaml", absent) && !is_litter(entry.path().filename()))
      folders.push_back(entry);
  }
  std::ranges::sort(folders);
  return folders;
}

}  // namespace

void Registry::load_folders(const std::vector<fs::path>& roots) {
  // Languages come first, since the others may be written in any of them.
  for (const std::string kind : {"language", "checker", "importer", "reporter"}) {
    for (const fs::path& root : roots) {
      for (const fs::path& folder : plugin_folders(root / kind)) {
        try {
          if (kind == "language") {
            languages.add(folder.filename(), std::make_shared<Language>(load_language(folder)));
          } else {
            outside.push_back(load_outside_plugin(kind, folder, *this));
          }
        } catch (const InputError& error) {
          const std::string& reason = errors.emplace_back(error.what());
          if (kind == "language") languages.note_broken(folder.filename(), reason);
          if (kind == "checker") checkers.note_broken(folder.filename(), reason);
          if (kind == "importer") importers.note_broken(folder.filename(), reason);
          if (kind == "reporter") reporters.note_broken(folder.filename(), reason);
        }
      }
    }
  }
  for (const fs::path& root : roots) {
    for (const fs::path& folder : plugin_folders(root)) {
      errors.push_back(folder.string() +
                       ": move it into a folder named for its kind: language, checker, importer or reporter");
    }
  }
}

const OutsidePlugin* Registry::outside_plugin(const std::string& kind, const std::string& name) const {
  const auto found = std::find_if(outside.rbegin(), outside.rend(), [&](const OutsidePlugin& each) {
    return each.kind == kind && each.name == name;
  });
  return found == outside.rend() ? nullptr : &*found;
}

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

}  // namespace grader
