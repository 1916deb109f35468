#include "plugin/outside_plugin.h"

#include "io/files.h"
#include "io/hash.h"
#include "io/text.h"
#include "plugin/sources.h"
#include "plugin/tool_sources.h"

namespace grader {
namespace {

OutsidePlugin::SelfTest read_self_test(const std::string& kind, const Yaml& yaml) {
  if (kind == "importer") {
    yaml.allow_keys("path student");
    return {.path = yaml["path"].text(), .student = yaml["student"].text()};
  }
  yaml.allow_keys("input answer right wrong arguments");
  return {yaml["input"].text_or(""), yaml["answer"].text(), yaml["right"].text(), yaml["wrong"].text(),
          yaml["arguments"].texts()};
}

}  // namespace

OutsidePlugin load_outside_plugin(const std::string& kind, const fs::path& folder, const Registry& registry) {
  const fs::path manifest = folder / "plugin.yaml";
  const Yaml yaml = Yaml::load(manifest);
  if (!yaml["protocol"]) yaml["protocol"].expected("the version of the plugin protocol: 1");
  yaml["protocol"].require_version(1);
  yaml.allow_keys(std::string("protocol program limits") + (kind == "checker" ? " convention" : "") +
                  (kind == "reporter" ? "" : " self_test"));
  if (!yaml["program"]) yaml["program"].expected("a source file, a folder or an executable");
  OutsidePlugin plugin{.kind = kind,
                       .name = printable(folder.filename().native()),
                       .origin = folder,
                       .program = read_named_tool(yaml["program"], fs::canonical(folder), "plugin", registry),
                       .limits = read_tool_limits(yaml["limits"])};
  plugin.version = hash_of_parts({read_own_file(manifest), content_hash(plugin.program)});
  if (kind == "checker") plugin.convention = read_convention(yaml["convention"]);
  if (kind != "reporter") plugin.self_test = read_self_test(kind, yaml["self_test"]);
  return plugin;
}

}  // namespace grader
