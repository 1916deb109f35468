#include "judge/checks/outside_check.h"

#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "build/failure.h"
#include "build/outside_plugin.h"
#include "build/program.h"
#include "build/runner.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "intake/file_languages.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "plugin/check_plugin.h"
#include "plugin/plugin_table.h"

namespace grader {

namespace {

std::string ask_check_plugin(const CheckPlugin& plugin, const Submission& submission,
                             const Strings& arguments, Builder& builder, const Runner& runner) {
  const Program program = builder.build_tool({plugin.program}, plugin.role);
  const TemporaryFile folder = runner.temporary();
  sandbox::Command command = program.command(program.language->limits_for(plugin.limits),
                                             concatenated({"submission", submission.language}, arguments));
  for (const SourceFile& file : submission.files) {
    write_file(folder.path() / "files" / file.name, file.text);
    give_file(command, "submission/" + file.name, folder.path() / "files" / file.name);
  }
  command.output = folder.path() / "output";
  const sandbox::Result result = runner.run(command);
  if (result.ending != sandbox::Ending::exited || (result.code != 42 && result.code != 43))
    throw std::runtime_error(fmt::format("the {} {}; 42 or 43 was expected", plugin.role,
                                         describe_with_errors(result, command.limits)));
  const std::string message(trim(first_lines(read_or_empty(command.output), 50)));
  if (result.code == 42) return "";
  return message.empty() ? "not passed" : message;
}

Settings read_outside_check(const Yaml& yaml, const Registry& registry) {
  return {{kOutsideCheckKey, {registry.checks.read_name(yaml["plugin"], registry.checks.names())}},
          {"arguments", yaml["arguments"].texts()}};
}

std::string find_fault_outside(const CheckInput& input) {
  return ask_check_plugin(input.registry.checks.at(input.settings.at(kOutsideCheckKey).at(0)),
                          input.submission, input.settings.at("arguments"), input.builder, input.runner);
}

}  // namespace

const CheckType& outside_check() {
  static const CheckType type{
      .keys = "arguments", .read = read_outside_check, .find_fault = find_fault_outside};
  return type;
}

PluginKind check_kind(Registry& registry, const LazyBuildTools& tools) {
  return {registry.checks, [&registry, tools](const fs::path& folder) {
            const OutsidePlugin outside =
                load_outside_plugin(registry.checks.kind(), folder, "self_test", registry);
            const auto plugin =
                std::make_shared<CheckPlugin>(CheckPlugin{outside.program, outside.limits, outside.role});
            const Yaml test = outside.manifest["self_test"];
            test.allow_keys("file right wrong arguments");
            PluginList::Listing listing{folder};
            if (test) {
              const std::string file = test["file"].text();
              if (FileLanguages(registry, {}).of(file) == nullptr)
                test["file"].expected("the name of a source file");
              listing.self_test = [=, language = registry.language_of(file)->id, right = test["right"].text(),
                                   wrong = test["wrong"].text(),
                                   arguments = test["arguments"].texts()](const fs::path&) {
                const auto fault_in = [&](const std::string& text) {
                  return ask_check_plugin(*plugin, {language, {{file, text}}}, arguments, tools.builder(),
                                          tools.runner());
                };
                if (const std::string fault = fault_in(right); !fault.empty())
                  throw std::runtime_error("it rejects the right file: " + printable(fault));
                if (fault_in(wrong).empty()) throw std::runtime_error("it accepts the wrong file");
              };
            }
            registry.checks.add(outside.name, plugin, listing);
          }};
}

}  // namespace grader
