// A served course is a course as the daemon holds it in memory between requests.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "course/model/course.h"
#include "store/courses.h"
#include "store/store.h"

namespace grader {

/// Students' own deadlines, from the course's files and from staff: by assignment, and then by user.
using Extensions = std::map<std::string, std::map<std::string, Instant>>;

struct ServedCourse {
  StoredCourse stored;
  std::shared_ptr<const Course> course;
  std::shared_ptr<const Extensions> extensions;

  /// The latest deadline that the user or any present teammate was given.
  std::optional<Instant> extension_of(const Assignment& assignment, const std::string& user) const;
  /// Whether the assignment has closed for everyone, those with extra time too.
  bool is_over(const Assignment& assignment, Instant now) const;
  /// The same for one that closes. For one that does not, whether everyone's deadline has passed.
  bool is_past_due(const Assignment& assignment, Instant now) const;
  bool withholds_results(const Assignment& assignment, Instant now) const;
  /// The ids of the exams whose results no student may know yet.
  Strings withheld_at(Instant now) const;
};

/// The course must be in the store.
Course read_course(Reader& store, const std::string& id);

/// The course's files' decision about a user, changed by what staff have `stored` since.
Json decision_for(const std::string& user, const Assignment& assignment,
                  const std::map<std::string, Json>& stored);

/// Reads each course once for each version. Thread-safe.
class CourseCache {
 public:
  /// Nothing unless it is served.
  std::optional<ServedCourse> find(Store& store, const std::string& id);

 private:
  std::mutex mutex_;
  std::map<std::string, ServedCourse> known_;
};

}  // namespace grader
