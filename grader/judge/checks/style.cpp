// The check that the language's usual linter or formatter has no complaint.
#include <string>
#include <vector>

#include "build/instrumented.h"
#include "core/bundled.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "judge/checks/check.h"
#include "plugin/registry.h"

namespace grader {

namespace {

Settings read_style(const Yaml& yaml, const Registry& registry) {
  Settings settings;
  for (const auto& [name, arguments] : yaml["arguments"].entries()) {
    const Strings ids = registry.languages_called(name);
    if (ids.empty()) arguments.fail("unknown language; " + suggest(name, registry.submission_languages()));
    for (const std::string& id : ids) settings["arguments " + id] = arguments.texts();
  }
  if (yaml["allow_switches"].boolean_or(false)) settings["allows_switches"] = {};
  if (const Yaml file = yaml["config"]) {
    if (!fs::is_regular_file(file.path())) file.expected("a file that exists");
    settings["config"] = {file.path().filename(), printable(read_text(file.path(), 64 * kKiB))};
  }
  return settings;
}

std::string find_style_fault(const CheckInput& input) {
  Settings settings = input.settings;
  std::vector<SourceFile> files;
  if (settings.contains("config")) files.push_back({settings["config"].at(0), settings["config"].at(1)});
  Submission sources = own_sources(input);
  if (!settings.contains("allows_switches"))
    disarm_switches(sources.files, input.language().harnesses.at("style")->harness);
  return fault_by_harness(input, sources, "style", settings["arguments " + input.submission.language], files);
}

const Bundled<CheckType> kStyleCheck({.name = "style",
                                      .harness = "style",
                                      .keys = "arguments config allow_switches",
                                      .read = read_style,
                                      .find_fault = find_style_fault});

}  // namespace

}  // namespace grader
