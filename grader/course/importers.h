#pragma once

#include "plugin/registry.h"

namespace grader {

using Download = std::vector<DownloadEntry>;

// The bundled importers. docs/teachers.md shows the layout that each reads.
Claims import_canvas(const Download& download);
Claims import_moodle(const Download& download);
Claims import_blackboard(const Download& download);
Claims import_export(const Download& download);
Claims import_folders(const Download& download, const Registry& registry);
Claims import_files(const Download& download, const Registry& registry);
/// For a pattern such as "{student}_{problem}.cpp". Throws InputError if it is malformed.
Importer pattern_importer(const std::string& pattern, const Strings& problems);

/// Where the daemon's export puts one submission's files, with a final slash.
std::string exported_attempt_folder(const std::string& user, const std::string& problem, std::int64_t id,
                                    Instant time, const std::string& language);

/// The importers keep a reference to the registry.
void add_bundled_importers(Registry& registry);

/// "files" or "folders", whichever fits better.
std::string detect_plain_layout(const Download& download, const Registry& registry);

}  // namespace grader
