#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/member.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/course.h"
#include "course/overrides.h"
#include "course/policy/late_days.h"
#include "course/policy/mark.h"
#include "io/json.h"
#include "store/marking.h"
#include "store/store.h"
#include "store/submissions.h"

namespace grader {

/// The course's files' decision about a student, changed by what staff have set since.
Json decision_for(const Member& student, const CourseAssignment& assignment, const Decisions& stored);

/// The last close of any of those users, or of anyone.
std::optional<Instant> last_close(Store& store, const Course& course, const CourseAssignment& assignment,
                                  const std::optional<Strings>& names);

/// One student's standing in one assignment.
struct StudentMark {
  struct Attempt {
    std::size_t problem = 0;
    StoredAttempt stored;
  };

  Member student;
  /// Their team's, oldest first. The indexes in `mark` refer to these.
  std::vector<Attempt> attempts;
  Json decision;
  Override override;
  /// Before this assignment, and in it.
  LateDays late_days_left;
  LateDays late_days_spent;
  Mark mark;

  /// Works out the mark under that decision.
  void decide(Json new_decision, const CourseAssignment& assignment);
  bool has_waiting_attempt() const;
};

/// The marks of the course's students, or of those named, in the order of their names. Late days go to
/// assignments in the order of their deadlines. `with_staff` marks staff as if they were students.
std::vector<StudentMark> marks_in(Store& store, const Course& course, const CourseAssignment& assignment,
                                  const std::optional<Strings>& names = {}, bool with_staff = false);

}  // namespace grader
