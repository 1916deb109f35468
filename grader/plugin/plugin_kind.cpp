#include "plugin/plugin_kind.h"

#include <algorithm>

#include "core/error.h"

namespace grader {
namespace {

std::vector<fs::path> plugin_folders(const fs::path& parent) {
  std::vector<fs::path> folders;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(parent, absent)) {
    if (fs::exists(entry.path() / "plugin.yaml", absent) && !is_ignored_name(entry.path().filename()))
      folders.push_back(entry);
  }
  std::ranges::sort(folders);
  return folders;
}

}  // namespace

Strings load_plugins(const std::vector<PluginKind>& kinds, const std::vector<fs::path>& roots) {
  Strings errors;
  Strings kind_names;
  for (const PluginKind& kind : kinds) {
    kind_names.push_back(kind.plugins.kind());
    for (const fs::path& root : roots) {
      for (const fs::path& folder : plugin_folders(root / kind.plugins.kind())) {
        try {
          kind.load(folder);
        } catch (const InputError& error) {
          kind.plugins.note_broken(folder.filename(), errors.emplace_back(error.what()));
        }
      }
    }
  }
  for (const fs::path& root : roots) {
    for (const fs::path& folder : plugin_folders(root))
      errors.push_back(folder.string() +
                       ": move it into a folder named for its kind: " + join(kind_names, ", "));
  }
  return errors;
}

}  // namespace grader
