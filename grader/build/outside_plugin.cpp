#include "build/outside_plugin.h"

#include "intake/tool_sources.h"
#include "io/text.h"

namespace grader {

OutsidePlugin load_outside_plugin(const std::string& kind, const fs::path& folder,
                                  const std::string& own_keys, const Registry& registry) {
  const Yaml yaml = Yaml::load(folder / "plugin.yaml");
  if (!yaml["protocol"]) yaml["protocol"].expected("the version of the plugin protocol: 1");
  yaml["protocol"].require_version(1);
  yaml.allow_keys("protocol program limits " + own_keys);
  if (!yaml["program"]) yaml["program"].expected("a source file, a folder or an executable");
  const std::string name = printable(folder.filename().native());
  return {name, kind + " plugin '" + name + "'", yaml,
          read_named_tool(yaml["program"], fs::canonical(folder), "plugin", registry),
          read_tool_limits(yaml["limits"])};
}

}  // namespace grader
