// The folder of the course that a request names.
#pragma once

#include <string>

#include "io/archive.h"
#include "records/course_source.h"
#include "server/call.h"

namespace grader {

/// Why it cannot be edited here. Empty if it can.
std::string why_read_only(const StoredCourse& course);
/// With a `version` of 0, the latest. It is empty for a course that was only ever pushed.
CourseSource folder_of(const Call& call, const StoredCourse& course, std::int64_t version = 0);
/// Throws InputError if the text is not base64.
std::string bytes_in_base64(const Json& text);
/// A zip with the files under `folder`, and what `add_more` adds.
Response zip_reply(const Call& call, const std::string& name, const std::string& folder,
                   const std::function<void(ZipWriter&)>& add_more = {});

}  // namespace grader
