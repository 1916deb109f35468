// Files that a Jobe client stores for its runs. Each user has their own, and a client sends one again if it
// has gone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/store.h"

namespace grader {

/// Removes the user's oldest files beyond `max_total` bytes.
void put_support_file(Store& store, std::int64_t user, const std::string& name, const std::string& bytes,
                      std::int64_t max_total);
/// Nothing if it is absent.
std::optional<std::int64_t> support_file_size(Store& store, std::int64_t user, const std::string& name);
std::optional<std::string> support_file(Store& store, std::int64_t user, const std::string& name);

}  // namespace grader
