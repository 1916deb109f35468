// A source is the files of a course's folder, wherever they are: in the store, on a disk, or in an upload.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "cache/scratch_folder.h"
#include "core/units.h"
#include "io/files.h"
#include "store/course_versions.h"

namespace grader {

inline constexpr std::int64_t kMaxCourseFileBytes = 64 * kMiB;
inline constexpr std::int64_t kMaxCourseFiles = 20'000;

struct CourseSource {
  /// The hashes are empty unless the files are in the store.
  CourseFiles files;
  /// Given one of those paths.
  std::function<std::string(const std::string&)> read;

  /// The same, with that text at the path.
  void replace(const std::string& path, std::string text);
};

CourseSource source_in_store(Store& store, const std::string& course, std::int64_t version);
/// Without links, and without what Git and desktops leave behind.
CourseSource source_on_disk(const fs::path& folder);
/// Without the folders that wrap everything. Throws InputError if the archive is damaged or past a limit, or
/// if a path or a link leaves it.
CourseSource source_in_archive(const std::string& bytes, const ScratchFolder& scratch);

/// Throws InputError unless it is a plain path within a folder.
void require_plain_path(const std::string& path);
/// Throws InputError if they are past a limit, or cannot be in one folder.
void require_valid_folder(const CourseFiles& files);

/// An archive does not keep which files can be run, so scripts and programs are known by how they start.
inline bool is_executable(std::string_view bytes) {
  return bytes.starts_with("#!") || bytes.starts_with("\177ELF");
}

}  // namespace grader
