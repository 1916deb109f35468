

#include "plugin/project_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/error.h"
#include "io/log.h"
#include "language/language.h"
#include "plugin/project.h"

namespace grader {

Strings environment_folders(const Strings& paths) {
  Strings folders;
  for (const std::string& each : paths) {
    const bool is_conda = each.ends_with("conda-meta/history");
    if (!is_conda && each != "pyvenv.cfg" && !each.ends_with("/pyvenv.cfg")) continue;
    const fs::path root = (is_conda ? fs::path(each).parent_path() : fs::path(each)).parent_path();
    // Not the whole folder, since an environment may have been made in the project's own.
    for (const std::string& name :
         split_words("bin Scripts lib lib64 Lib Library DLLs Tools Include include share conda-meta"))
      folders.push_back(root / name / "");
  }
  return folders;
}

std::vector<Reading> readings_of_folder(const fs::path& folder, const SourceOptions& options,
                                        const Registry& registry) {
  const std::vector<fs::path> paths = candidates_in(folder, options);
  const Strings environments = environment_folders({paths.begin(), paths.end()});
  Project project(registry, {paths.begin(), paths.end()}, options.wanted_languages());
  std::size_t sources = 0;
  for (const fs::path& path : paths) {
    if (std::ranges::any_of(environments,
                            [&](const std::string& each) { return path.native().starts_with(each); }))
      continue;
    const std::string name = clean_source_name(path, registry);
    const bool is_code = project.languages().is_code(name);
    if (is_code && ++sources > kMaxProjectFiles)
      throw InputError(fmt::format("{}: too many source files to choose from; the limit is {}",
                                   folder.string(), kMaxProjectFiles));
    std::error_code unreadable;
    try {
      if (is_code || fs::file_size(folder / path, unreadable) <= kMaxDataFileBytes)
        project.add({name, folder / path}, options.encoding);
    } catch (const InputError& error) {
      if (is_code) log_warning(fmt::format("{} is left out: {}", name, error.what()));
    }
  }
  project.admit_headers(options.parts);
  std::vector<Reading> readings;
  for (std::size_t i = 0; i < project.files().size(); ++i) {
    if (!project.can_start(i, options.parts)) continue;
    const Language& language = options.language.empty() ? *project.files()[i].language
                                                        : registry.languages.at(lower(options.language));
    if (!language.has_file(project.files()[i].name)) continue;
    for (Reading& reading : project.readings_from(
             i, [](std::size_t) { return true; }, options.parts)) {
      reading.language = language.id;
      reading.is_likely &= !language.incidental || !options.language.empty();
      readings.push_back(std::move(reading));
    }
  }
  return readings;
}

}  // namespace grader
