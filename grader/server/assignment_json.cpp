#include "server/assignment_json.h"

#include <algorithm>

#include "store/marking.h"
#include "store/problems.h"

namespace grader {

namespace {

Json rules_json(const Course& course, const Assignment& assignment) {
  const LatePolicy& late = assignment.policy.late;
  return {
      {"attempt", name_of(assignment.policy.attempt)},
      {"penalty", json_number(late.penalty)},
      {"per_ms", late.period ? Json(late.period->length.count()) : Json()},
      {"max_penalty", json_number(late.max_penalty)},
      {"grace_ms", late.grace.length.count()},
      {"late_days", assignment.takes_late_days()
                        ? std::min(course.late_days, assignment.schedule.late_days.value_or(course.late_days))
                        : 0}};
}

Json outlook_json(const Outlook& outlook) {
  Json losses = Json::array();
  for (const Outlook::Loss& loss : outlook.losses)
    losses.push_back({{"title", loss.assignment->title}, {"points", json_number(loss.points)}});
  return {{"penalty", json_number(outlook.penalty)}, {"late_days", outlook.late_days}, {"losses", losses}};
}

}  // namespace

Json assignment_summary(const CourseScope& scope) {
  return {{"id", scope.assignment->id},
          {"title", scope.assignment->title},
          {"opens", time_json(scope.assignment->schedule.opens)},
          {"deadline", time_json(scope.deadline)},
          {"closes", time_json(scope.closes)}};
}

AssignmentDetails::AssignmentDetails(const Call& call, const CourseScope& course) : call_(call) {
  if (course.access.role != Role::student) return;
  term_.emplace(call.service.store, course.served, call.user.name, course.now, call.views_as_student());
  changed_at_ = times_of_last_changes(call.service.store, course.course().id, call.user.name);
}

Json AssignmentDetails::late_days_balance() const {
  return term_ ? Json(term_->late_days_balance()) : Json();
}

Json AssignmentDetails::of(const CourseScope& scope) const {
  const Assignment& assignment = *scope.assignment;
  Json json = assignment_summary(scope);
  json.update({{"role", name_of(scope.access.role.value())},
               {"course_title", scope.course().title},
               {"now", time_json(scope.now)},
               {"max_score", json_number(assignment.policy.max_score())},
               {"closed", scope.access.has_closed},
               {"scoreboard", assignment.schedule.scoreboard.has_value()},
               {"tests_shown", call_.may(Action::read_hidden_tests, scope)},
               {"rules", rules_json(scope.course(), assignment)},
               {"marks_released", assignment.marking.is_released},
               {"regrades_until", time_json(assignment.marking.regrades_until)},
               {"rubric", Json::array()}});
  if (call_.may(Action::read_class, scope))
    json.update({{"markers", assignment.marking.markers}, {"anonymous", assignment.marking.is_anonymous}});
  for (const RubricPart& part : assignment.policy.rubric)
    json["rubric"].push_back({{"name", part.name}, {"max_score", json_number(part.points)}});
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const AssignedProblem& problem = assignment.problems[i];
    json["problems"].push_back({{"id", problem.id},
                                {"title", problem.title},
                                {"max_score", json_number(assignment.policy.weights[i])}});
    if (call_.may(Action::read_class, scope))
      json["problems"][i]["version"] = stored_problem(call_.service.store, problem.stored_id).version;
  }
  if (const StudentRecord* own = term_ ? term_->record_in(assignment) : nullptr)
    add_own_standing(scope, *own, json);
  return json;
}

Json AssignmentDetails::own_problem(const CourseScope& scope, const StudentRecord& own,
                                    std::size_t problem) const {
  const Standing& standing = own.standing;
  std::int64_t used = 0;
  for (std::size_t i = 0; i < own.attempts.size(); ++i)
    used +=
        standing.attempts[i].problem == problem && own.attempts[i].verdict != Verdict::judge_error ? 1 : 0;
  const std::int64_t limit = scope.assignment->schedule.attempts;
  const ProblemMark& marked = standing.mark.problems[problem];
  Json json{{"handed_in", marked.attempt.has_value()},
            {"attempts", used},
            {"attempts_left", limit > 0 ? Json(std::max<std::int64_t>(limit - used, 0)) : Json()},
            {"score", nullptr},
            {"late_penalty", nullptr},
            {"comment", ""}};
  if (term_ && !scope.access.has_closed)
    json["next_attempt"] = outlook_json(term_->outlook(*scope.assignment, problem));
  if (!call_.may(Action::read_results, scope)) return json;
  json.update({{"score", json_number(marked.score)},
               {"late_penalty", json_number(marked.penalty)},
               {"comment", standing.decision.comment_on(problem)},
               {"earned", json_number(marked.earned)},
               {"overridden", standing.decision.scores.contains(problem)}});
  if (const std::optional<std::int64_t> id = standing.counted_id(problem)) json["counts"] = *id;
  return json;
}

void AssignmentDetails::add_own_standing(const CourseScope& scope, const StudentRecord& own,
                                         Json& json) const {
  const Assignment& assignment = *scope.assignment;
  const Standing& standing = own.standing;
  for (std::size_t i = 0; i < assignment.problems.size(); ++i)
    json["problems"][i].update(own_problem(scope, own, i));
  const bool shows_results = call_.may(Action::read_results, scope);
  for (std::size_t i = 0; i < standing.mark.rubric.size(); ++i)
    json["rubric"][i]["score"] = shows_results ? json_number(standing.mark.rubric[i]) : Json();
  json.update({{"score", shows_results ? json_number(standing.mark.total) : Json()},
               {"withheld", !shows_results},
               {"excused", standing.decision.excused},
               {"comment", shows_results ? standing.decision.comment : ""},
               {"extended", scope.extension.has_value()},
               {"late_days_spent", standing.late_days_spent.least},
               {"late_days_left", late_days_balance()},
               {"team", scope.access.has_closed ? own.team.members
                                                : assignment.teams.teammates_of(call_.user.name)}});
  if (!call_.may(Action::read_marks, scope) || !changed_at_.contains(assignment.id)) return;
  std::vector<std::int64_t> ids;
  ids.reserve(own.attempts.size());
  for (const StoredAttempt& attempt : own.attempts) ids.push_back(attempt.id);
  Json commented = Json::array();
  for (const auto& [id, comments] : line_comments_on(call_.service.store, ids))
    commented.push_back({{"submission", id}, {"comments", comments.size()}});
  json["feedback"] = {{"time", time_json(changed_at_.at(assignment.id))},
                      {"is_of_earlier_attempt", standing.has_unread_attempt},
                      {"overridden", standing.decision.total.has_value()},
                      {"lines", commented}};
}

}  // namespace grader
