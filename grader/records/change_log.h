// The change log says who did what to a course's grades, with each student's grade before and after.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "course/model/course.h"
#include "io/json.h"
#include "records/student_records.h"
#include "store/database.h"

namespace grader {

/// Watches the grades across a change, within the transaction that makes it.
class GradeWatch {
 public:
  /// Takes note of the present grades of those students, or of all.
  GradeWatch(Database& database, const Course& course, std::optional<Strings> names);

  /// Has the student's entry for that assignment say `what`, and be written even if their grade stays.
  void concern(const std::string& assignment, const std::string& student, Json what);

  /// Writes an entry for each grade that is now another, in any assignment, since late days tie them
  /// together. `course` is as it is after the change. `cause` gives an entry's fields besides the grades.
  void log(const Course& course, const std::string& author,
           const std::function<Json(const Assignment&, const StudentRecord&)>& cause);

 private:
  using Place = std::pair<std::string, std::string>;

  Database& database_;
  RecordFilter filter_;
  /// Both go by assignment and student.
  std::map<Place, std::optional<double>> before_;
  std::map<Place, Json> concerns_;
};

/// How an assignment's rules differ between two versions of its course, as "deadline: OLD to NEW". Empty if
/// they do not.
std::string rule_changes(const Course& old_course, const Assignment& old, const Course& course,
                         const Assignment& now);

}  // namespace grader
