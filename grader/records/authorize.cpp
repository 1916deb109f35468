#include "records/authorize.h"

#include "core/member.h"
#include "store/users.h"

namespace grader {

bool authorize(const User* who, Action action, const CourseAccess& access, bool is_own) {
  if (action == Action::come_in) return true;
  if (who == nullptr) return false;
  if (action == Action::monitor) return who->staff;
  if (action == Action::create_course) return who->staff || who->creates_courses;
  if (!access.role) return false;
  if (access.is_archived && (action == Action::submit || action == Action::mark || action == Action::manage))
    return false;
  if (access.role != Role::student)
    return !access.has_left &&
           ((action != Action::manage && action != Action::end_course) || access.role == Role::teacher);
  const bool sees_results = access.has_opened && !access.withholds_results;
  switch (action) {
    case Action::take_part:
      return access.has_opened && !access.has_left;
    case Action::submit:
      return access.has_opened && !access.has_left && !access.has_closed;
    case Action::read_submission:
      return is_own;
    case Action::read_results:
      return sees_results;
    case Action::read_marks:
      return sees_results && access.has_released_marks;
    case Action::read_hidden_tests:
      return sees_results && access.has_released_tests;
    default:
      return false;
  }
}

}  // namespace grader
