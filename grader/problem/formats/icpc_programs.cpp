#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/file_languages.h"
#include "intake/sources.h"
#include "intake/tool_sources.h"
#include "io/files.h"
#include "io/text.h"
#include "language/entry_point.h"
#include "language/language.h"
#include "plugin/registry.h"
#include "problem/formats/icpc.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxDataBytes = 64 * kMiB;

/// In a package .C means C++, though elsewhere the case of an extension means nothing.
std::string source_name(const fs::path& file) {
  return file.extension() == ".C" ? fs::path(file).replace_extension(".cpp") : file;
}

std::vector<SourceFile> files_of(const fs::path& path, const Package& package) {
  const bool is_folder = fs::is_directory(path);
  std::vector<SourceFile> files;
  for (const fs::path& name : is_folder ? files_under(path) : std::vector{path.filename()}) {
    files.push_back({source_name(name),
                     with_constants(read_file(is_folder ? path / name : path, kMaxDataBytes), package)});
  }
  return files;
}

const Language& as_packages_mean(const Language& language, const Registry& registry) {
  return contains(registry.languages.names(), language.in_packages)
             ? registry.languages.at(language.in_packages)
             : language;
}

const Language& language_for(const std::vector<SourceFile>& files, const std::string& wanted,
                             const Registry& registry) {
  if (!wanted.empty()) {
    const Strings ids = registry.languages_called(wanted);
    if (ids.empty()) throw InputError(fmt::format("no language plugin is called '{}'", excerpt(wanted)));
    return as_packages_mean(registry.languages.at(ids[0]), registry);
  }
  std::map<std::string, int> votes;
  const FileLanguages languages(registry, names_of(files));
  for (const SourceFile& file : files) {
    if (const Language* language = languages.of(file)) ++votes[language->id];
    const std::string first_line = file.text.substr(0, file.text.find('\n'));
    if (first_line.starts_with("#!") && contains(first_line, "python2"))
      return language_for(files, "python2", registry);
  }
  if (votes.empty())
    throw InputError(fmt::format("no language plugin takes '{}'",
                                 files.empty() ? "an empty folder" : excerpt(files[0].name)));
  const auto commonest = std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; });
  return as_packages_mean(registry.languages.at(commonest->first), registry);
}

}  // namespace

std::string with_constants(std::string text, const Package& package) {
  for (const auto& [name, value] : package.constants) text = replace_all(text, "{{" + name + "}}", value);
  return text;
}

Submission read_package_program(const fs::path& path, const Package& package, const Registry& registry,
                                const std::string& language_name, const std::string& entry) {
  std::vector<SourceFile> files = files_of(path, package);
  const Language& language = language_for(files, language_name, registry);
  const auto is_entry = [&](const SourceFile& file) {
    return file.name == entry || fs::path(file.name).stem() == entry;
  };
  // Where files find each other by name, naming the one to compile is enough.
  const bool entry_alone = language.headers.empty() && std::ranges::any_of(files, is_entry);
  std::vector<SourceFile> sources;
  std::vector<SourceFile> data;
  for (SourceFile& file : files) {
    file.is_data = files.size() > 1 && !(entry_alone ? is_entry(file) : language.has_file(file.name));
    (file.is_data ? data : sources).push_back(std::move(file));
  }
  Submission program = make_submission(std::move(sources), {.language = language.id}, registry);
  program.files.insert(program.files.end(), data.begin(), data.end());
  return program;
}

Submission read_package_tool(const fs::path& path, const Package& package, const Registry& registry) {
  if (!is_script(path, registry)) return read_package_program(path, package, registry);
  Submission script = read_script(path);
  for (SourceFile& file : script.files) file.text = with_constants(std::move(file.text), package);
  return script;
}

std::map<std::string, std::vector<SourceFile>> read_included(const fs::path& folder, const Package& package,
                                                             const Registry& registry) {
  std::map<std::string, fs::path> folder_for;
  if (fs::is_directory(folder / "default")) {
    for (const std::string& id : registry.submission_languages()) folder_for[id] = folder / "default";
  }
  for (const fs::path& each : entries_of(folder)) {
    for (const std::string& id : registry.languages_called(each.filename())) folder_for[id] = each;
  }
  std::map<std::string, std::vector<SourceFile>> included;
  for (const auto& [id, path] : folder_for) {
    for (SourceFile& file : included[id] = files_of(path, package)) {
      const Language& language = registry.languages.at(id);
      // Where files import each other, only one that is named so takes over as the program's start.
      const bool is_helper = !language.entry.imports.empty() && !is_named_main(file.name);
      file.is_data = is_helper || !language.has_file(file.name);
      if (!file.is_data) file.text = plain_text(std::move(file.text));
    }
  }
  return included;
}

}  // namespace grader
