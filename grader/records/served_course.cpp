#include "records/served_course.h"

#include <algorithm>

#include "course/model/course_json.h"
#include "course/model/decision_json.h"
#include "store/marking.h"
#include "store/problems.h"

namespace grader {

namespace {

Extensions extensions_in(Store& store, const Course& course) {
  Extensions extensions;
  for (const Assignment& assignment : course.assignments) {
    const Decisions stored = decisions_about_time(store, course.id, assignment.id);
    std::map<std::string, Instant>& deadlines = extensions[assignment.id];
    for (const Decisions* source : {&assignment.decisions, &stored}) {
      for (const auto& [user, written] : *source) {
        if (const auto deadline = read_decision(decision_for(user, assignment, stored), assignment).extension)
          deadlines[user] = *deadline;
      }
    }
  }
  return extensions;
}

}  // namespace

std::optional<Instant> ServedCourse::extension_of(const Assignment& assignment,
                                                  const std::string& user) const {
  const std::map<std::string, Instant>& deadlines = extensions->at(assignment.id);
  std::optional<Instant> latest;
  for (const std::string& member : assignment.teams.teammates_of(user)) {
    if (deadlines.contains(member)) latest = std::max(latest, std::optional(deadlines.at(member)));
  }
  return latest;
}

bool ServedCourse::is_over(const Assignment& assignment, Instant now) const {
  std::optional<Instant> latest;
  for (const auto& [user, deadline] : extensions->at(assignment.id))
    latest = std::max(latest, std::optional(deadline));
  return assignment.schedule.closes && now > closing_time(assignment.policy, assignment.schedule, latest);
}

bool ServedCourse::is_past_due(const Assignment& assignment, Instant now) const {
  if (assignment.schedule.closes || !assignment.policy.deadline) return is_over(assignment, now);
  return now > assignment.policy.deadline &&
         std::ranges::all_of(extensions->at(assignment.id),
                             [&](const auto& own) { return now > own.second; });
}

bool ServedCourse::withholds_results(const Assignment& assignment, Instant now) const {
  return (assignment.schedule.withholds_results && !is_over(assignment, now)) ||
         (assignment.schedule.conceals_scores && !is_past_due(assignment, now));
}

Strings ServedCourse::withheld_at(Instant now) const {
  Strings ids;
  for (const Assignment& assignment : course->assignments) {
    if (withholds_results(assignment, now)) ids.push_back(assignment.id);
  }
  return ids;
}

Course read_course(Reader& store, const std::string& id) {
  Course course = course_from_json(Json::parse(course_definition(store, id)));
  for (const StoredProblem& stored : find_problems(store, {id})) {
    for (Assignment& assignment : course.assignments) {
      const std::optional<std::size_t> index =
          assignment.id == stored.assignment ? assignment.index_of(stored.name) : std::nullopt;
      if (!index) continue;
      assignment.problems[*index].stored_id = stored.id;
      assignment.note_reported_points(*index, stored.reported_points);
      assignment.schedule.conceals_scores |= stored.conceals_tests;
    }
  }
  return course;
}

Json decision_for(const std::string& user, const Assignment& assignment, const Decisions& stored) {
  Json decision = assignment.decisions.contains(user) ? assignment.decisions.at(user) : Json::object();
  if (stored.contains(user)) decision.merge_patch(with_current_ids(stored.at(user), assignment));
  return decision;
}

std::optional<ServedCourse> CourseCache::find(Store& store, const std::string& id) {
  const std::optional<StoredCourse> stored = find_course(store, id);
  if (!stored || !stored->is_served) return std::nullopt;
  std::unique_lock lock(mutex_);
  ServedCourse served = known_[id];
  lock.unlock();
  // What is read here may be newer than `stored`. It is then read again by the next request.
  if (served.stored.digest != stored->digest || served.stored.time_revision != stored->time_revision) {
    served.course = std::make_shared<const Course>(read_course(store, id));
    served.extensions = std::make_shared<const Extensions>(extensions_in(store, *served.course));
  }
  served.stored = *stored;
  lock.lock();
  return known_[id] = served;
}

}  // namespace grader
