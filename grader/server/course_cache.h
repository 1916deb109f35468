#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "course/course.h"
#include "store/courses.h"
#include "store/store.h"

namespace grader {

struct ServedCourse {
  StoredCourse stored;
  std::shared_ptr<const Course> course;
};

/// The courses in the store, parsed once for each version. Thread-safe.
class CourseCache {
 public:
  /// Nothing unless it is served.
  std::optional<ServedCourse> find(Store& store, const std::string& id);

 private:
  std::mutex mutex_;
  /// Each with its digest.
  std::map<std::string, std::pair<std::string, std::shared_ptr<const Course>>> parsed_;
};

}  // namespace grader
