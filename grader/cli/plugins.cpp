#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/context.h"
#include "io/json.h"

namespace grader {

int run_plugins(Context& context) {
  const Registry& registry = context.registry;
  Json plugins = Json::array();
  const auto show = [&](const char* kind, const std::string& name, const std::string& origin) {
    context.terminal.line({{fmt::format("{:<10}", kind)},
                           {fmt::format("{:<16} ", name), Style::strong},
                           {origin, Style::faint}});
    plugins.push_back({{"kind", kind}, {"name", name}, {"origin", origin}});
  };
  for (const std::string& name : registry.languages.names())
    show("language", name, registry.languages.at(name).origin);
  for (const std::string& name : registry.checkers.names()) show("checker", name, "built in");
  for (const std::string& name : registry.importers.names()) show("importer", name, "built in");
  for (const std::string& name : registry.reporters.names()) show("reporter", name, "built in");
  if (context.arguments.json)
    context.terminal.write(json_text({{"plugins", plugins}, {"errors", registry.errors}}));
  return registry.errors.empty() ? kDone : kBadInput;
}

}  // namespace grader
