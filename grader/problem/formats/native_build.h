// Reading what a problem.yaml says of the files around a submission. These throw InputError.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/problem.h"
#include "core/submission.h"
#include "io/files.h"
#include "io/yaml.h"
#include "plugin/registry.h"

namespace grader {

/// The files and folders that a key names, which must lie inside `folder`. A file keeps the path that is
/// written, and a folder's files are named from that folder.
std::vector<SourceFile> read_problem_files(const Yaml& yaml, const fs::path& folder);

/// For each language, its own files and, as data, those of no language.
std::map<std::string, std::vector<SourceFile>> files_by_language(const std::vector<SourceFile>& files,
                                                                 const Registry& registry);

BuildRules read_build_rules(const Yaml& yaml, const fs::path& folder, const Registry& registry);

}  // namespace grader
