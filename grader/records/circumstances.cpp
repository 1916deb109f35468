#include "records/circumstances.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "records/scope.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

Circumstances circumstances_of(Store& store, CourseCache& courses, std::int64_t submission) {
  const SubmissionRecord record = list_submissions(store, {.id = submission}).at(0);
  Circumstances found{
      .id = submission, .people = {{record.user, record.full_name}}, .time = record.submitted};
  const std::optional<ServedCourse> served =
      record.course.empty() ? std::nullopt : courses.find(store, record.course);
  if (const Assignment* assignment = served ? served->course->find(record.assignment) : nullptr) {
    const CourseScope scope =
        assignment_scope({.served = *served, .now = record.submitted}, *assignment, {.name = record.user});
    found.assignment = assignment->title;
    found.opens = assignment->schedule.opens;
    found.due = scope.deadline;
    found.closes = scope.closes;
    for (const std::string& member : assignment->teams.teammates_of(record.user)) {
      if (member != record.user) found.people.push_back({member, member});
    }
  }
  constexpr std::int64_t kMaxEarlier = 200;
  const std::vector<SubmissionRecord> earlier =
      list_submissions(store, {.before = submission,
                               .user = record.user,
                               .with_teams = true,
                               .limit = kMaxEarlier,
                               .problems = Strings{record.problem}});
  std::vector<std::int64_t> ids(earlier.size());
  std::ranges::transform(earlier, ids.begin(), &SubmissionRecord::id);
  auto results = stored_results(store, ids);
  for (auto each = earlier.rbegin(); each != earlier.rend(); ++each) {
    if (!results[each->id].grade.empty())
      found.earlier.push_back({each->submitted, std::move(results[each->id].grade)});
  }
  return found;
}

}  // namespace grader
