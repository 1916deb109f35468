#pragma once

#include <cstddef>
#include <functional>

namespace grader {

/// Calls `work(i)` for each i below `count`, starting them in order on up to `threads` threads, the
/// caller's among them. After an exception no more are started, and the one from the lowest i is rethrown.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace grader
