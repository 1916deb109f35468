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
};

/// Lists a folder or an archive, and the archives inside it, in natural order. What is wrong with one
/// entry is noted on that entry. Throws InputError only if the download as a whole cannot be trusted.
std::vector<DownloadEntry> read_download(const std::filesystem::path& path, const DownloadOptions& options,
                                         const Registry& registry);

}  // namespace grader
