#pragma once

#include <vector>

#include "core/strings.h"
#include "io/files.h"
#include "plugin/reading.h"
#include "plugin/registry.h"
#include "plugin/sources.h"

namespace grader {

/// The folders among the paths' that belong to a virtual environment, each with a final slash.
Strings environment_folders(const Strings& paths);

/// Every way to read a folder as one program. Empty if no program starts in it.
std::vector<Reading> readings_of_folder(const fs::path& folder, const SourceOptions& options,
                                        const Registry& registry);

}  // namespace grader
