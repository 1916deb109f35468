#include "build/language_kind.h"

#include <memory>

#include "language/language_manifest.h"

namespace grader {

PluginKind language_kind(Registry& registry, const std::vector<fs::path>& roots,
                         const LazyBuildTools& tools) {
  // It has no commands and no extensions, and only spares every caller a special case.
  registry.languages.add_unlisted(
      kNoLanguage,
      std::make_shared<Language>(
          Language{.id = kNoLanguage, .name = "Answer files", .secondary = true, .only_where_named = true}));
  return {registry.languages, [&registry, roots, tools](const fs::path& folder) {
            const auto language = std::make_shared<Language>(load_language(folder, roots));
            const auto self_test = [language, tools](const fs::path&) {
              tools.builder().self_test(*language, true);
            };
            registry.languages.add(language->id, language, {folder, self_test});
          }};
}

}  // namespace grader
