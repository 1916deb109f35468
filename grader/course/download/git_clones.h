// Reading a folder of clones as a download.
#pragma once

#include <map>
#include <set>
#include <string>

#include "core/units.h"
#include "io/calendar.h"
#include "io/files.h"

namespace grader {

inline constexpr const char* kGitLayout = "git";

/// Writes each clone as it stood at each of the times to `into`/STUDENT/NUMBER_TIME_ID/, for the importer of
/// that layout. Returns, by student, why a folder could not be read so. Throws InputError if `clones` holds
/// none.
std::map<std::string, std::string> export_clones(const fs::path& clones, const std::set<Instant>& times,
                                                 const fs::path& into, std::int64_t max_file_bytes);

}  // namespace grader
