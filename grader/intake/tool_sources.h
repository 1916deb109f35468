#pragma once

// Reading the programs that problems and plugins bring along.

#include <filesystem>
#include <string>

#include "core/problem.h"
#include "core/submission.h"
#include "intake/hand_in_rules.h"
#include "intake/sources.h"
#include "io/yaml.h"
#include "plugin/registry.h"

namespace grader {

/// The language of programs that are executables already, or have `build` and `run` scripts.
inline constexpr const char* kScriptLanguage = "script";

/// Whether the path is a folder with a `build` or `run` script, or an executable in no known language.
bool is_script(const std::filesystem::path& path, const Registry& registry);
Submission read_script(const std::filesystem::path& path);

/// The program at a place in a YAML file: a file, a folder, a list of those, or {files, language}.
/// It must lie inside `folder`, which is that of a "problem" or a "plugin".
Submission read_named_tool(const Yaml& yaml, const std::filesystem::path& folder, const std::string& owner,
                           const Registry& registry, SourceOptions options = {});

/// {time, memory}, with a checker's defaults.
Limits read_tool_limits(const Yaml& yaml);
Convention read_convention(const Yaml& yaml);

}  // namespace grader
