#pragma once

#include "judge/state_folder.h"

namespace grader {

/// A folder in the cache with the archive's content, named like the archive. Throws InputError if the
/// archive is damaged or too large, or if an entry or a link in it points outside.
fs::path unpacked_copy(const fs::path& archive, const StateFolder& state);

}  // namespace grader
