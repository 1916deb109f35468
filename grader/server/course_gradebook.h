#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/strings.h"
#include "course/course.h"
#include "io/json.h"
#include "plugin/registry.h"
#include "server/course_marks.h"
#include "store/store.h"

namespace grader {

/// An assignment's gradebook as `batch` would make it, from the daemon's own results.
class CourseGradebook {
 public:
  /// Keeps references to the store and the assignment.
  CourseGradebook(Store& store, const Course& course, const CourseAssignment& assignment,
                  std::vector<StudentMark> marks);

  const Gradebook& book() const { return book_; }
  /// As in grades.json, with what only a daemon knows.
  Json json_of(std::size_t student) const;

  /// Adds the common mistakes and the similar pairs.
  void analyse(const Registry& registry);
  /// Writes the programs that count into a folder, for reporters that show them.
  void put_sources_in(const fs::path& folder);

 private:
  Student student_for(const StudentMark& marked) const;
  Part part_of(const StudentMark& marked, std::size_t problem) const;
  /// Of the attempt that counts.
  std::optional<std::int64_t> submission_of(const StudentMark& marked, std::size_t problem) const;

  Store& store_;
  const CourseAssignment& assignment_;
  std::vector<StudentMark> marks_;
  Gradebook book_;
};

/// About submissions that no assignment counts any more, as after a renaming. With an `assignment`, only its
/// own.
Strings warnings_of_lost_work(Store& store, const Course& course, const std::string& assignment = "");

}  // namespace grader
