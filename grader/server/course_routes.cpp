#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/grading/scoreboard.h"
#include "course/model/course.h"
#include "course/model/schedule.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"
#include "records/attention.h"
#include "records/authorize.h"
#include "records/contest.h"
#include "records/stored_gradebook.h"
#include "server/assignment_json.h"
#include "server/call.h"
#include "server/course_scope.h"
#include "server/http.h"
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

/// A page that waits for an assignment to open learns the moment only this long before it.
constexpr std::chrono::minutes kNoticeOfOpening(10);

Json course_system_links(Store& store, const std::string& course) {
  const std::vector<LineItem> items = line_items_of(store, course);
  Json links = Json::array();
  for (const LtiContext& context : lti_contexts_of(store, course)) {
    Json link{{"id", context.id},
              {"issuer", context.issuer},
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

Json course_summary(const Call& call, const CourseScope& whole) {
  const StoredCourse& stored = whole.served.stored;
  Json json{{"id", stored.id},
            {"title", whole.course().title},
            {"role", name_of(whole.access.role.value())},
            {"archived", whole.access.is_archived},
            {"assignments", Json::array()}};
  std::optional<AssignmentDetails> details;
  if (call.parameter("details") == "true")
    json["late_days_left"] = details.emplace(call, whole).late_days_balance();
  std::chrono::seconds wait = kNoticeOfOpening;
  for (const CourseScope& scope : assignment_scopes(call, whole)) {
    if (call.may(Action::take_part, scope))
      json["assignments"].push_back(details ? details->of(scope) : assignment_summary(scope));
    if (const auto opens = scope.assignment->schedule.opens; opens > scope.now)
      wait = std::min(wait, opens.value_or(scope.now) - scope.now);
  }
  json.update({{"late_days", whole.course().late_days}, {"ask_again_in_ms", Milliseconds(wait).count()}});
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
    if (whole && call.may(Action::take_part, *whole)) courses.push_back(course_summary(call, *whole));
  }
  return json_reply({{"courses", courses}});
}

Response get_course(const Call& call) {
  const CourseScope& whole = call.scope;
  Json json = course_summary(call, whole);
  if (!call.may(Action::read_class)) return json_reply(json);
  Store& store = call.service.store;
  json.update(
      {{"warnings", concatenated(whole.served.stored.warnings, warnings_of_lost_work(store, whole.course()))},
       {"exported", whole.served.stored.stage == CourseStage::exported},
       {"open_rejudges", open_rejudges(store, whole.course().id)},
       {"lti", course_system_links(store, whole.course().id)}});
  return json_reply(json);
}

Response get_members(const Call& call) {
  Store& store = call.service.store;
  std::map<std::string, std::string> ways = ways_in(store, call.scope.course().id);
  Json members = Json::array();
  for (const Member& member : list_members(store, call.scope.course().id))
    members.push_back({{"name", member.name},
                       {"full_name", member.full_name},
                       {"role", name_of(member.role)},
                       {"left", member.has_left},
                       {"sign_in", ways[member.name]}});
  return json_reply({{"members", members}});
}

Response get_attention(const Call& call) {
  constexpr std::array kKinds{"judge_error", "old_tests", "unmarked"};
  Json items = Json::array();
  for (const Attention& each : attention_in(call.service.store, call.scope.course()))
    items.push_back({{"kind", kKinds.at(static_cast<std::size_t>(each.kind))},
                     {"assignment", each.assignment},
                     {"problem", text_or_null(each.problem)},
                     {"students", each.students}});
  return json_reply({{"items", items}});
}

Response delete_lti_link(const Call& call) {
  for (const LtiContext& context : lti_contexts_of(call.service.store, call.scope.course().id)) {
    if (context.id != call.numeric_id()) continue;
    unlink_lti_context(call.service.store, context);
    return json_reply(Json::object());
  }
  throw HttpError(404, "the course has no such link");
}

Response get_assignment(const Call& call) {
  return json_reply(AssignmentDetails(call, call.scope).of(call.scope));
}

Response get_tests(const Call& call) {
  Store& store = call.service.store;
  const std::string version = problem_in_scope(call, call.path.at("id")).version;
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
  const CourseScope& scope = call.scope;
  const Assignment& assignment = *scope.assignment;
  if (!assignment.schedule.scoreboard) throw HttpError(404, "this assignment has no scoreboard");
  const ScoreboardRules& rules = *assignment.schedule.scoreboard;
  const bool is_frozen_for_students = is_frozen(scope.served, assignment, scope.now);
  const bool frozen =
      is_frozen_for_students && (!call.may(Action::read_class) || call.parameter("public") == "true");
  const std::vector<ScoreboardRow> rows =
      scoreboard_of(call.service.store, scope.course(), assignment, frozen);
  Json json{{"kind", rules.kind == ScoreboardRules::Kind::icpc ? "icpc" : "points"},
            {"frozen", frozen},
            {"frozen_for_students", is_frozen_for_students},
            {"rows", Json::array()}};
  for (const AssignedProblem& problem : assignment.problems) json["problems"].push_back(problem.id);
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
