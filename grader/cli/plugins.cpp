#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "cache/scratch_folder.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "io/json.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "language/toolchain.h"
#include "plugin/plugin_kind.h"
#include "plugin/plugin_table.h"
#include "sandbox/sandbox.h"

namespace grader {
namespace {

struct Listed {
  std::string kind;
  std::string name;
  PluginList::Listing listing;
  /// "ok", "fail", "missing" (its toolchain), or "none" where there is no self-test.
  std::string status = "none";
  std::string detail;

  std::string origin() const { return listing.origin.empty() ? "built in" : listing.origin.string(); }
};

void run_self_test(Listed& plugin, const ScratchFolder& scratch) {
  if (!plugin.listing.self_test) return;
  try {
    plugin.listing.self_test(scratch.folder().path());
    plugin.status = "ok";
  } catch (const std::exception& error) {
    // A language that is not installed is no fault; a plugin that needs one is.
    plugin.status =
        dynamic_cast<const MissingTool*>(&error) != nullptr && plugin.kind == "language" ? "missing" : "fail";
    plugin.detail = printable(error.what());
  }
}

class Plugins : public Command {
 public:
  int run(Context& context) override;
};

int Plugins::run(Context& context) {
  std::vector<Listed> plugins;
  for (const PluginKind& kind : context.plugin_kinds()) {
    for (const std::string& name : kind.plugins.names())
      plugins.push_back({kind.plugins.kind(), name, kind.plugins.listing(name)});
  }
  context.terminal.status("trying each plugin");
  try {
    const int slots = context.tools().runner.slots();
    for_each_index(plugins.size(), slots,
                   [&](std::size_t i) { run_self_test(plugins[i], context.state().scratch); });
  } catch (const sandbox::Unavailable& error) {
    log_warning(std::string("no self-test can run: ") + error.what());
  }
  context.terminal.status("");

  Json list = Json::array();
  for (const Listed& plugin : plugins) {
    const Style worse = plugin.status == "fail" ? Style::bad : Style::caution;
    context.terminal.line({{fmt::format("{:<10}", plugin.kind)},
                           {fmt::format("{:<16} ", plugin.name), Style::strong},
                           {fmt::format("{:<8}", plugin.status == "none" ? "-" : plugin.status),
                            plugin.detail.empty() ? Style::good : worse},
                           {plugin.origin(), Style::faint}});
    context.terminal.block(plugin.detail, 10, Style::faint);
    list.push_back({{"kind", plugin.kind},
                    {"name", plugin.name},
                    {"origin", plugin.origin()},
                    {"self_test", plugin.status},
                    {"detail", plugin.detail}});
  }
  context.print_json({{"plugins", list}, {"errors", context.plugin_errors()}});
  if (!context.plugin_errors().empty()) return kBadInput;
  return std::ranges::count(plugins, "fail", &Listed::status) > 0 ? kNotAccepted : kDone;
}

const Bundled<CommandEntry> kPlugins({"plugins", 120, "List the plugins, and run their self-tests",
                                      make_command<Plugins>});

}  // namespace

}  // namespace grader
