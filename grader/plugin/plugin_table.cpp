#include "plugin/plugin_table.h"

#include "core/error.h"

namespace grader {

Strings PluginList::names() const {
  Strings result;
  for (const auto& [name, listing] : listings_) result.push_back(name);
  return result;
}

const PluginList::Listing& PluginList::listing(const std::string& name) const {
  if (const auto found = listings_.find(name); found != listings_.end()) return found->second;
  if (broken_.contains(name)) throw InputError(why_broken(name));
  throw InputError("unknown " + kind_ + " '" + name + "'; " + suggest(name, names()));
}

std::string PluginList::why_broken(const std::string& name) const {
  if (has(name) || !broken_.contains(name)) return "";
  return "the " + kind_ + " plugin '" + name + "' cannot be used: " + broken_.at(name);
}

std::string PluginList::read_name(const Yaml& yaml, const Strings& choices) const {
  if (const std::string reason = why_broken(yaml.text()); !reason.empty()) yaml.fail(reason);
  return yaml.choice(join(choices, " "));
}

}  // namespace grader
