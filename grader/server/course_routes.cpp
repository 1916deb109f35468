#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/member.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "course/course.h"
#include "course/policy/mark.h"
#include "course/policy/schedule.h"
#include "course/policy/scoreboard.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"
#include "server/authorize.h"
#include "server/call.h"
#include "server/course_gradebook.h"
#include "server/course_marks.h"
#include "server/course_scope.h"
#include "server/http.h"
#include "server/problem_listing.h"
#include "server/routes.h"
#include "store/courses.h"
#include "store/lti_links.h"
#include "store/members.h"
#include "store/problems.h"
#include "store/rejudges.h"
#include "store/store.h"

namespace grader {

namespace {

constexpr std::size_t kMaxShownTestBytes = 8 * kKiB;

Json assignment_summary(const CourseScope& scope) {
  return {{"id", scope.assignment->id},
          {"title", scope.assignment->title},
          {"opens", time_json(scope.assignment->schedule.opens)},
          {"deadline", time_json(scope.deadline)},
          {"closes", time_json(scope.closes)}};
}

Json course_system_links(Store& store, const std::string& course) {
  const std::vector<LineItem> items = line_items_of(store, course);
  Json links = Json::array();
  for (const LtiContext& context : lti_contexts_of(store, course)) {
    Json link{{"issuer", context.issuer},
              {"context", context.context},
              {"error", text_or_null(context.error)},
              {"columns", Json::array()}};
    for (const LineItem& item : items) {
      if (item.context.id == context.id)
        link["columns"].push_back({{"assignment", item.assignment},
                                   {"current", item.is_current},
                                   {"error", text_or_null(item.error)}});
    }
    links.push_back(std::move(link));
  }
  return links;
}

/// Adds a student's own standing to the assignment and its problems.
void add_own_standing(const Call& call, const CourseScope& scope, const StudentMark& own, Json& json) {
  const CourseAssignment& assignment = *scope.assignment;
  const bool shows_results = call.may(Action::read_results, scope);
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const std::int64_t used = std::ranges::count_if(own.attempts, [&](const StudentMark::Attempt& attempt) {
      return attempt.problem == i && attempt.stored.verdict != Verdict::judge_error;
    });
    const std::int64_t limit = assignment.schedule.attempts;
    json["problems"][i].update(
        {{"handed_in", std::ranges::count(own.attempts, i, &StudentMark::Attempt::problem) > 0},
         {"attempts", used},
         {"attempts_left", limit > 0 ? Json(std::max<std::int64_t>(limit - used, 0)) : Json()},
         {"score", shows_results ? json_number(own.mark.problems[i].score) : Json()},
         {"late_penalty", shows_results ? json_number(own.mark.problems[i].penalty) : Json()},
         {"comment", shows_results ? own.override.parts[i].comment : ""}});
  }
  for (std::size_t i = 0; i < own.mark.rubric.size(); ++i)
    json["rubric"][i]["score"] = shows_results ? json_number(own.mark.rubric[i]) : Json();
  // Days are spent only where they gain points.
  const std::int64_t spent = shows_results ? own.late_days_spent.least : 0;
  json.update({{"score", shows_results ? json_number(own.mark.total) : Json()},
               {"withheld", !shows_results},
               {"excused", own.override.exceptions.excused},
               {"comment", shows_results ? own.override.comment : ""},
               {"extended", own.override.exceptions.extension.has_value()},
               {"late_days_spent", spent},
               {"late_days_left", own.late_days_left.most - spent},
               {"team", assignment.teammates_of(call.user.name)}});
}

Json assignment_details(const Call& call, const CourseScope& scope) {
  Store& store = call.service.store;
  const CourseAssignment& assignment = *scope.assignment;
  Json json = assignment_summary(scope);
  json.update({{"role", name_of(scope.access.role.value())},
               {"course_title", scope.course().title},
               {"max_score", json_number(assignment.policy.max_score())},
               {"closed", scope.access.has_closed},
               {"scoreboard", assignment.schedule.scoreboard.has_value()},
               {"tests_shown", call.may(Action::read_hidden_tests, scope)},
               {"rubric", Json::array()}});
  for (const RubricPart& part : assignment.policy.rubric)
    json["rubric"].push_back({{"name", part.name}, {"max_score", json_number(part.points)}});
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const CourseProblem& problem = assignment.problems[i];
    json["problems"].push_back({{"id", problem.id},
                                {"title", problem.title},
                                {"max_score", json_number(assignment.policy.weights[i])}});
    if (call.may(Action::read_class, scope))
      json["problems"][i]["version"] = problem_state(store, scope.key_of(problem.id)).version;
  }
  for (const StudentMark& own :
       marks_in(store, scope.course(), assignment, Strings{call.user.name}, call.views_as_student()))
    add_own_standing(call, scope, own, json);
  return json;
}

Json course_summary(const Call& call, const CourseScope& whole) {
  const StoredCourse& stored = whole.served.stored;
  Json json{{"id", stored.id},
            {"title", whole.course().title},
            {"role", name_of(whole.access.role.value())},
            {"assignments", Json::array()}};
  for (const CourseScope& scope : assignment_scopes(call, whole)) {
    if (call.may(Action::take_part, scope))
      json["assignments"].push_back(call.parameter("details") == "true" ? assignment_details(call, scope)
                                                                        : assignment_summary(scope));
  }
  if (call.may(Action::read_class, whole)) json["error"] = text_or_null(stored.error);
  return json;
}

std::string start_of_test_file(const Blob& blob) {
  const std::string text =
      read_up_to(sandbox::open_path(blob.path, O_RDONLY).get(), kMaxShownTestBytes + 1, blob.path);
  return printable(text.substr(0, kMaxShownTestBytes)) +
         (text.size() > kMaxShownTestBytes ? "\n[the rest is cut]\n" : "");
}

}  // namespace

Response get_courses(const Call& call) {
  Json courses = Json::array();
  for (const auto& [id, member] : memberships_of(call.service.store, call.user.name)) {
    const std::optional<CourseScope> whole = find_scope(call, id, "");
    if (whole && call.may(Action::take_part, whole)) courses.push_back(course_summary(call, *whole));
  }
  return json_reply({{"courses", courses}});
}

Response get_course(const Call& call) {
  const CourseScope& whole = *call.scope;
  Json json = course_summary(call, whole);
  json["late_days"] = whole.course().late_days;
  if (!call.may(Action::read_class)) return json_reply(json);
  Store& store = call.service.store;
  json.update(
      {{"warnings", concatenated(whole.served.stored.warnings, warnings_of_lost_work(store, whole.course()))},
       {"open_rejudges", open_rejudges(store, whole.course().id)},
       {"lti", course_system_links(store, whole.course().id)}});
  return json_reply(json);
}

Response get_members(const Call& call) {
  Json members = Json::array();
  for (const Member& member : list_members(call.service.store, call.scope->course().id))
    members.push_back({{"name", member.name},
                       {"full_name", member.full_name},
                       {"role", name_of(member.role)},
                       {"left", member.has_left}});
  return json_reply({{"members", members}});
}

Response get_assignment(const Call& call) {
  return json_reply(assignment_details(call, *call.scope));
}

Response get_assigned_problem(const Call& call) {
  const std::string key = key_in_scope(*call.scope, call.path.at("id"));
  return json_reply(served_page(problem_state(call.service.store, key).page, call.service.registry));
}

Response get_tests(const Call& call) {
  Store& store = call.service.store;
  const std::string version = problem_state(store, key_in_scope(*call.scope, call.path.at("id"))).version;
  Json tests = Json::array();
  for (const Problem problem = fetch_snapshot(store, version, call.service.blobs);
       const TestCase& test : problem.tests) {
    tests.push_back({{"name", test.name},
                     {"visible", test.visible},
                     {"input", start_of_test_file(test.input)},
                     {"answer", start_of_test_file(test.answer)}});
  }
  return json_reply({{"problem_version", version}, {"tests", tests}});
}

Response get_scoreboard(const Call& call) {
  const CourseScope& scope = *call.scope;
  const CourseAssignment& assignment = *scope.assignment;
  if (!assignment.schedule.scoreboard) throw HttpError(404, "this assignment has no scoreboard");
  const ScoreboardRules& rules = *assignment.schedule.scoreboard;
  const bool is_frozen = rules.freeze && scope.now > rules.freeze &&
                         (!rules.thaw || scope.now <= rules.thaw) &&
                         (!call.may(Action::read_class) || call.parameter("public") == "true");
  std::vector<ScoreboardRow> rows;
  std::set<std::string> teams;
  for (const StudentMark& each : marks_in(call.service.store, scope.course(), assignment)) {
    const std::string team = assignment.team_of(each.student.name);
    if (each.student.has_left || (!team.empty() && !teams.insert(team).second)) continue;
    rows.push_back({team.empty() ? each.student.name : team});
    for (const auto& [problem, attempt] : each.attempts) {
      const double share =
          share_of(attempt.score, attempt.max_score, attempt.verdict.value_or(Verdict::skipped)).value_or(0);
      rows.back().attempts.push_back({problem, attempt.time, attempt.verdict, share});
    }
  }
  rank_contest(rows, assignment.policy, assignment.schedule, is_frozen);

  Json json{{"kind", rules.kind == ScoreboardRules::Kind::icpc ? "icpc" : "points"},
            {"frozen", is_frozen},
            {"rows", Json::array()}};
  for (const CourseProblem& problem : assignment.problems) json["problems"].push_back(problem.id);
  for (const ScoreboardRow& row : rows) {
    Json line{
        {"rank", row.rank}, {"name", row.name}, {"score", json_number(row.score)}, {"minutes", row.minutes}};
    for (const ScoreboardRow::Cell& cell : row.cells) {
      line["problems"].push_back({{"score", json_number(cell.score)},
                                  {"attempts", cell.attempts},
                                  {"pending", cell.pending},
                                  {"minute", cell.minute ? Json(*cell.minute) : Json()}});
    }
    json["rows"].push_back(std::move(line));
  }
  return json_reply(json);
}

}  // namespace grader
