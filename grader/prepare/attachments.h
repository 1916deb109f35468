// An attachment is a picture or a handout that a statement links to by a relative path.
#pragma once

#include <map>
#include <string>

#include "core/units.h"
#include "problem/descriptor.h"

namespace grader {

inline constexpr std::int64_t kMaxAttachmentBytes = 8 * kMiB;

/// Each link as it is written, with its file. The path is empty if the problem's folder has no such file, or
/// one that is too large.
std::map<std::string, fs::path> attachments_of(const Descriptor& problem, const Statement& statement);

}  // namespace grader
