#include "records/change_log.h"

#include <fmt/format.h>

#include "io/calendar.h"
#include "store/marking.h"

namespace grader {

namespace {

std::string period_text(const Period& period) {
  return period.is_in_days ? fmt::format("{}d", period.length / std::chrono::days(1))
                           : format_duration(period.length);
}

/// By the keys of the assignment's file.
std::vector<std::pair<std::string, std::string>> rules_in_words(const Course& course,
                                                                const Assignment& assignment) {
  const Policy& policy = assignment.policy;
  const Schedule& schedule = assignment.schedule;
  const auto time = [&](std::optional<Instant> at) {
    return at ? format_instant(*at, policy.time_zone) : "none";
  };
  Strings problems;
  for (std::size_t i = 0; i < policy.weights.size(); ++i)
    problems.push_back(assignment.problems[i].id + " " + format_number(policy.weights[i]));
  Strings rubric;
  for (const RubricPart& part : policy.rubric) rubric.push_back(part.name + " " + format_number(part.points));
  const LatePolicy& late = policy.late;
  return {
      {"opens", time(schedule.opens)},
      {"deadline", time(policy.deadline)},
      {"closes", time(schedule.closes)},
      {"late", fmt::format("{}%{}, at most {}%, grace {}", format_number(100 * late.penalty),
                           late.period ? " per " + period_text(*late.period) : "",
                           format_number(100 * late.max_penalty), period_text(late.grace))},
      {"late_days", fmt::format("{} of {}", schedule.late_days.value_or(course.late_days), course.late_days)},
      {"attempt", name_of(policy.attempt)},
      {"max_attempts", schedule.attempts > 0 ? std::to_string(schedule.attempts) : "none"},
      {"results", schedule.withholds_results ? "after_close" : "at_once"},
      {"release_tests", time(schedule.releases_tests)},
      {"release_marks", assignment.marking.is_released ? "true" : "false"},
      {"regrades_until", time(assignment.marking.regrades_until)},
      {"term_weight", assignment.term_weight ? format_number(*assignment.term_weight) : "its points"},
      {"problems", "[" + join(problems, ", ") + "]"},
      {"rubric", "[" + join(rubric, ", ") + "]"}};
}

}  // namespace

GradeWatch::GradeWatch(Database& database, const Course& course, std::optional<Strings> names)
    : database_(database), filter_{std::move(names)} {
  for_each_assignment(database, course, filter_,
                      [&](const Assignment& assignment, const std::vector<StudentRecord>& records) {
                        for (const StudentRecord& record : records)
                          before_[{assignment.id, record.student.name}] = record.standing.mark.total;
                      });
}

void GradeWatch::concern(const std::string& assignment, const std::string& student, Json what) {
  concerns_[{assignment, student}] = std::move(what);
}

void GradeWatch::log(const Course& course, const std::string& author,
                     const std::function<Json(const Assignment&, const StudentRecord&)>& cause) {
  for_each_assignment(
      database_, course, filter_,
      [&](const Assignment& assignment, const std::vector<StudentRecord>& records) {
        for (const StudentRecord& record : records) {
          const Place place{assignment.id, record.student.name};
          const auto before = before_.find(place);
          const std::optional<double> after = record.standing.mark.total;
          if (before == before_.end() || (before->second == after && !concerns_.contains(place))) continue;
          Json change = concerns_.contains(place) ? concerns_[place] : cause(assignment, record);
          change.update({{"before", json_number(before->second)}, {"after", json_number(after)}});
          record_grade_change(database_, course.id, assignment.id,
                              {.student = record.student.name, .author = author, .change = change});
        }
      });
}

std::string rule_changes(const Course& old_course, const Assignment& old, const Course& course,
                         const Assignment& now) {
  const auto before = rules_in_words(old_course, old);
  const auto after = rules_in_words(course, now);
  Strings changes;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] != after[i])
      changes.push_back(fmt::format("{}: {} → {}", before[i].first, before[i].second, after[i].second));
  }
  if (old.teams.by_user() != now.teams.by_user()) changes.emplace_back("the teams, for work from now on");
  if (old.decisions != now.decisions) changes.emplace_back("extensions or overrides");
  return join(changes, "; ");
}

}  // namespace grader
