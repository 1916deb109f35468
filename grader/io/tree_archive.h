// A folder as a compressed tar file in pieces, with all that a layer of an overlay needs: modes, times, links
// and the marks of what was deleted.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "io/files.h"

namespace grader {

/// Calls `take` with each piece, of at most `piece_bytes`. It first makes everything readable for its owner.
void pack_tree(const fs::path& folder, std::size_t piece_bytes,
               const std::function<void(std::string_view)>& take);

/// Makes the folder, which must have no link in its path. Everything in it gets that user and group. The
/// pieces may be a stranger's: nothing is written outside, and no device or set-uid file is made. Throws
/// InputError if they are damaged, or hold more than `max_bytes`.
void unpack_tree(const std::vector<fs::path>& pieces, const fs::path& folder,
                 std::pair<unsigned, unsigned> owner, std::int64_t max_bytes);

}  // namespace grader
