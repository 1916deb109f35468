// One student's own view of a course: where they stand in each assignment, as far as they may know.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/grading/outlook.h"
#include "records/served_course.h"
#include "records/student_records.h"
#include "store/store.h"

namespace grader {

class OwnTerm {
 public:
  /// Keeps a reference to the course. With `as_student`, a member of staff has a term too.
  OwnTerm(Store& store, const ServedCourse& served, const std::string& user, Instant now, bool as_student);

  /// Null for staff.
  const StudentRecord* record_in(const Assignment& assignment) const;
  /// Those that no assignment of the term has taken.
  std::int64_t late_days_balance() const;
  Outlook outlook(const Assignment& assignment, std::size_t problem) const;

 private:
  Instant now_;
  Term term_;
  std::map<const Assignment*, StudentRecord> records_;
};

}  // namespace grader
