// An assignment as the API shows it to one user.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/json.h"
#include "records/own_term.h"
#include "server/call.h"

namespace grader {

/// Its id, its title and the user's own dates.
Json assignment_summary(const CourseScope& scope);

/// Reads the user's term once, for any number of the course's assignments.
class AssignmentDetails {
 public:
  AssignmentDetails(const Call& call, const CourseScope& course);

  Json of(const CourseScope& scope) const;
  /// Null for staff.
  Json late_days_balance() const;

 private:
  void add_own_standing(const CourseScope& scope, const StudentRecord& own, Json& json) const;
  Json own_problem(const CourseScope& scope, const StudentRecord& own, std::size_t problem) const;

  const Call& call_;
  std::optional<OwnTerm> term_;
  /// When staff last marked or commented, by assignment.
  std::map<std::string, Instant> changed_at_;
};

}  // namespace grader
