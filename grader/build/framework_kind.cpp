#include "build/framework_kind.h"

#include <memory>
#include <string>

#include "io/text.h"
#include "language/harness_manifest.h"

namespace grader {

PluginKind framework_kind(Registry& registry, const LazyBuildTools& tools) {
  return {registry.frameworks, [&registry, tools](const fs::path& folder) {
            const Yaml yaml = Yaml::load(folder / "plugin.yaml");
            yaml["protocol"].require_version(1);
            yaml.allow_keys(std::string("protocol languages reads_suite ") + kHarnessKeys);
            const std::string name = printable(folder.filename().native());
            Framework framework{.reads_suite = yaml["reads_suite"].boolean_or(false)};
            for (const std::string& each : yaml["languages"].texts())
              framework.languages = concatenated(framework.languages, registry.languages_called(each));
            if (framework.languages.empty())
              yaml["languages"].expected("a list of languages, such as [python]");
            for (const std::string& id : framework.languages) {
              const auto language = std::make_shared<Language>(registry.languages.at(id));
              add_harness(*language, name, yaml);
              registry.languages.add(id, language, registry.languages.listing(id));
            }
            const auto is_installed = [tools, name, id = framework.languages[0]](const fs::path&) {
              tools.builder().toolchain(tools.builder().language_under(id, name));
            };
            registry.frameworks.add(name, std::make_shared<Framework>(std::move(framework)),
                                    {folder, is_installed});
          }};
}

}  // namespace grader
