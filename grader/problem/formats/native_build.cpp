#include "problem/formats/native_build.h"

#include <algorithm>
#include <cstdint>

#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"
#include "language/language.h"
#include "plugin/parts.h"

namespace grader {

namespace {

constexpr std::int64_t kMaxProvidedBytes = 16 * kMiB;

}  // namespace

std::vector<SourceFile> read_problem_files(const Yaml& yaml, const fs::path& folder) {
  std::vector<SourceFile> files;
  for (const Yaml& item : yaml.items()) {
    const fs::path path = item.path();
    const fs::path written = fs::path(item.text()).lexically_normal();
    if (!sandbox::is_within(path, folder) || path == folder || !fs::exists(path) || written.is_absolute() ||
        *written.begin() == "..")
      item.expected("a file or a folder inside the problem's folder");
    const bool is_folder = fs::is_directory(path);
    for (const fs::path& file : is_folder ? files_under(path) : std::vector{written}) {
      const std::string name = composed(file.native());
      if (std::ranges::count(files, name, &SourceFile::name) > 0) item.fail(name + " is named twice");
      files.push_back({name, read_text(is_folder ? path / file : path, kMaxProvidedBytes)});
    }
  }
  return files;
}

std::map<std::string, std::vector<SourceFile>> files_by_language(const std::vector<SourceFile>& files,
                                                                 const Registry& registry) {
  std::map<std::string, std::vector<SourceFile>> sorted;
  for (SourceFile file : files) {
    const bool is_data_for_others =
        registry.language_of(file.name) == nullptr && registry.language_with_header(file.name) == nullptr;
    for (const std::string& id : registry.submission_languages()) {
      const Language& language = registry.languages.at(id);
      file.is_data = !language.has_file(file.name) || language.only_where_named;
      if (!file.is_data || is_data_for_others) sorted[id].push_back(file);
    }
  }
  return sorted;
}

BuildRules read_build_rules(const Yaml& yaml, const fs::path& folder, const Registry& registry) {
  yaml.allow_keys("provide require flags make");
  const std::vector<SourceFile> provided = read_problem_files(yaml["provide"], folder);
  BuildRules rules{files_by_language(provided, registry), yaml["require"].texts()};
  for (const std::string& name : rules.required) {
    if (std::ranges::count(provided, name, &SourceFile::name) > 0)
      yaml["require"].fail(name + " is under 'provide' too");
  }
  for (const auto& [name, flags] : yaml["flags"].entries()) {
    const Strings ids = registry.languages_called(name);
    if (ids.empty()) flags.fail("unknown language; " + suggest(name, registry.submission_languages()));
    for (const std::string& id : ids) {
      if (!contains(registry.languages.at(id).compile, "{flags}")) flags.fail(id + " takes no flags");
      rules.flags[id] = concatenated(rules.flags[id], split_words(join(flags.texts(), " ")));
    }
  }
  if (const Yaml target = yaml["make"]) {
    rules.harness = {kMakeHarness, languages_with_harness(kMakeHarness, registry)};
    for (const std::string& id : rules.harness.languages)
      rules.harness.bindings[id] = {{"target", target.text()}};
  }
  return rules;
}

}  // namespace grader
