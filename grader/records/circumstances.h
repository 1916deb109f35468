// What the daemon tells an autograder about a submission.
#pragma once

#include <cstdint>

#include "core/submission.h"
#include "records/served_course.h"
#include "store/store.h"

namespace grader {

Circumstances circumstances_of(Store& store, CourseCache& courses, std::int64_t submission);

}  // namespace grader
