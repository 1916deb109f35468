// Jobe's API, which Moodle's CodeRunner sends its runs to. See docs/coderunner.md.
#pragma once

#include <cstdint>

#include "core/units.h"
#include "server/call.h"
#include "server/http.h"
#include "store/users.h"

namespace grader {

inline constexpr std::int64_t kMaxJobeBodyBytes = 12 * kMiB;

bool is_for_jobe(const Service& service, const Request& request);
/// Throws a 403 unless the request has a key.
User jobe_user(Service& service, const Request& request);
/// A refusal is an exception, whose message Jobe's clients expect as a JSON string.
Response reply_like_jobe(Service& service, const Request& request);

}  // namespace grader
