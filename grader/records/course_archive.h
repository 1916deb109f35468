// A bundle as one file, which `grader course push` sends. The daemon then reads no path that a teacher wrote.
#pragma once

#include <cstdint>

#include "cache/blob_cache.h"
#include "cache/scratch_folder.h"
#include "core/units.h"
#include "records/course_bundle.h"

namespace grader {

inline constexpr std::int64_t kCoursePieceBytes = 1 * kMiB;
inline constexpr std::int64_t kMaxCourseBytes = 1 * kGiB;

void write_course_archive(const CourseBundle& bundle, const fs::path& file);

/// Puts its tests into `blobs`. Throws InputError if it is damaged, or unpacks to more than kMaxCourseBytes.
CourseBundle read_course_archive(const fs::path& file, const BlobCache& blobs, const ScratchFolder& scratch);

}  // namespace grader
