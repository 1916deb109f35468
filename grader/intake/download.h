// A download is a folder or an archive of other people's files: a class's work, or one student's zip.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plugin/importer.h"
#include "plugin/registry.h"

namespace grader {

struct DownloadOptions {
  /// An empty folder for what is unpacked.
  std::filesystem::path scratch;
  /// Passed over if it lies inside the download: the reports of an earlier run.
  std::filesystem::path ignored;
  /// Of names that are not Unicode.
  std::string encoding;
  /// Files of any kind up to this size are unpacked too, and not only those that a program may need.
  std::int64_t any_file_bytes = 0;
};

/// Lists a folder or an archive, and the archives inside it, in natural order. What is wrong with one
/// entry is noted on that entry. Throws InputError only if the download as a whole cannot be trusted.
std::vector<DownloadEntry> read_download(const std::filesystem::path& path, const DownloadOptions& options,
                                         const Registry& registry);

/// The same for one person's archive, within the limits of one inside a download.
std::vector<DownloadEntry> read_own_archive(const std::filesystem::path& file, const DownloadOptions& options,
                                            const Registry& registry);

/// What compilers and IDEs make. Only names that cannot be a student's source are among these.
bool is_build_product(const std::string& name);

/// The folders among the paths' that belong to a virtual environment, each with a final slash.
Strings environment_folders(const Strings& paths);

}  // namespace grader
