#pragma once

#include <map>
#include <memory>

#include "core/error.h"
#include "plugin/checker.h"
#include "plugin/importer.h"
#include "plugin/language.h"
#include "plugin/outside_plugin.h"
#include "plugin/reporter.h"

namespace grader {

/// The plugins of one kind, by name.
template <typename Plugin>
class Shelf {
 public:
  explicit Shelf(std::string kind) : kind_(std::move(kind)) {}

  /// Replaces a plugin of the same name.
  void add(const std::string& name, std::shared_ptr<const Plugin> plugin) {
    plugins_[name] = std::move(plugin);
  }

  void note_broken(const std::string& name, const std::string& reason) { broken_[name] = reason; }
  /// Empty unless the only plugin of that name failed to load.
  std::string why_broken(const std::string& name) const {
    if (plugins_.contains(name) || !broken_.contains(name)) return "";
    return "the " + kind_ + " plugin '" + name + "' cannot be used: " + broken_.at(name);
  }

  /// Throws InputError for a broken plugin, and with a suggestion for an unknown name.
  const Plugin& at(const std::string& name) const {
    const auto found = plugins_.find(name);
    if (found != plugins_.end()) return *found->second;
    if (broken_.contains(name)) throw InputError(why_broken(name));
    throw InputError("unknown " + kind_ + " '" + name + "'; " + suggest(name, names()));
  }

  Strings names() const {
    Strings result;
    for (const auto& [name, plugin] : plugins_) result.push_back(name);
    return result;
  }

 private:
  std::string kind_;
  std::map<std::string, std::shared_ptr<const Plugin>> plugins_;
  std::map<std::string, std::string> broken_;
};

/// Filled at start-up and constant afterwards.
struct Registry {
  Shelf<Language> languages{"language"};
  Shelf<Checker> checkers{"checker"};
  Shelf<Importer> importers{"importer"};
  Shelf<Reporter> reporters{"reporter"};
  /// Why plugins failed to load. One broken plugin does not keep the others out.
  Strings errors;

  /// Checkers, importers and reporters from outside. Whoever can run programs puts them on their shelves.
  std::vector<OutsidePlugin> outside;

  /// Loads <root>/<kind>/<name>/plugin.yaml. Later roots override earlier ones.
  void load_folders(const std::vector<std::filesystem::path>& roots);

  /// Null if the plugin of that name is built in.
  const OutsidePlugin* outside_plugin(const std::string& kind, const std::string& name) const;

  /// The ids of the languages that submissions may be in.
  Strings submission_languages() const;
  /// Those among them that have this id or alias, the preferred one first.
  Strings languages_called(const std::string& name) const;
  /// By the file's extension; null if no language claims it.
  const Language* language_of(const std::string& file_name) const;
};

}  // namespace grader
