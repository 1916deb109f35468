#pragma once

#include <string>

#include "core/units.h"

namespace grader {

/// Whether ICU knows the zone: "Asia/Seoul", "UTC".
bool is_time_zone(const std::string& zone);

/// A date and time as people, spreadsheets and Moodle write them. One without an offset is in `zone`.
/// Throws InputError, with the cause, if it is ambiguous or lacks both an offset and a zone.
Instant parse_instant(const std::string& text, const std::string& zone);

/// "2026-03-02 23:59:00 +09:00", in `zone`, or in UTC if that is empty.
std::string format_instant(Instant instant, const std::string& zone);

/// "2026-03-02T14:59:00Z"
std::string format_utc(Instant instant);

}  // namespace grader
