#pragma once

#include <functional>

#include "core/gradebook.h"

namespace grader {

/// Writes one kind of report into an empty folder. It writes nothing if the gradebook lacks what it needs.
using Reporter = std::function<void(const Gradebook&, const std::filesystem::path& folder)>;

}  // namespace grader
