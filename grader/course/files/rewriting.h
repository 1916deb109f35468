// Changes to the text of a course's files that leave all else as it is, comments too.
#pragma once

#include <string>

#include "core/strings.h"

namespace grader {

/// With that value, which is YAML, for a key at the top level. An empty value removes the key.
std::string with_key(const std::string& yaml, const std::string& key, const std::string& value);

/// A course.yaml with that teacher among its staff.
std::string with_teacher(const std::string& yaml, const std::string& name);

/// An assignment's file, with each date that many days later at the same time of day.
std::string with_dates_shifted(const std::string& yaml, int days, const std::string& course_zone);

/// A course's or an assignment's file without what it says about students. The files that those keys named
/// are added to `files`.
std::string without_students(const std::string& yaml, Strings& files);

}  // namespace grader
