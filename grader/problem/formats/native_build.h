// Reading what a problem.yaml says of the files around a submission. These throw InputError.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/problem.h"
#include "core/submission.h"
#include "io/files.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

/// The harness that runs a Makefile.
inline constexpr const char* kMakeHarness = "make";

/// The files and folders that a key names, which must lie inside `folder`. A file keeps the path that is
/// written, and a folder keeps its own name.
std::vector<SourceFile> read_problem_files(const Yaml& yaml, const fs::path& folder);

/// Names the files of each of the key's folders from inside it, unless `keeps_name` says otherwise of that
/// folder.
void unwrap_folders(const Yaml& yaml, std::vector<SourceFile>& files,
                    const std::function<bool(const std::string&)>& keeps_name);

/// Whether the reference or one of the problem's files imports or opens something through a folder of that
/// name.
bool uses_folder(const Descriptor& problem, const std::string& folder, const Registry& registry);

/// The reference's files as a layout for HandInRules.
std::map<std::string, std::optional<std::string>> layout_of(const Submission& reference,
                                                            const Registry& registry);

/// For each language, its own files and, as data, those of no language.
std::map<std::string, std::vector<SourceFile>> files_by_language(const std::vector<SourceFile>& files,
                                                                 const Registry& registry);

BuildRules read_build_rules(const Yaml& yaml, const fs::path& folder, const Registry& registry);

/// Adds what `build.make` means for the hand-in, once the task type is known.
void read_make_target(const Yaml& yaml, Descriptor& problem, const Registry& registry);

/// Gives the reference's and the provided files their final names, once all of them are read.
void settle_folders(const Yaml& build, Descriptor& problem, const Registry& registry);

}  // namespace grader
