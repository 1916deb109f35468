#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/grade.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "course/course.h"
#include "intake/hand_in_rules.h"
#include "intake/sources.h"
#include "io/calendar.h"
#include "io/json.h"
#include "io/text.h"
#include "plugin/registry.h"
#include "server/authorize.h"
#include "server/call.h"
#include "server/course_scope.h"
#include "server/http.h"
#include "server/offered_program.h"
#include "server/routes.h"
#include "server/upload.h"
#include "store/jobs.h"
#include "store/marking.h"
#include "store/members.h"
#include "store/problem_key.h"
#include "store/problems.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

namespace {

/// With `shows_result`, also its verdict and score.
Json record_json(const SubmissionRecord& record, bool shows_result) {
  const ProblemKey key = ProblemKey::of(record.problem);
  Json json{{"id", record.id},
            {"status", record.status},
            {"user", record.user},
            {"full_name", record.full_name},
            {"problem", key.problem},
            {"language", record.language},
            {"submitted", format_utc(record.submitted)},
            {"verdict", record.verdict.empty() || !shows_result ? Json() : Json(record.verdict)},
            {"score", shows_result ? json_number(record.score) : Json()},
            {"max_score", json_number(record.max_score)}};
  if (!key.course.empty())
    json.update({{"course", key.course}, {"assignment", key.assignment}, {"withheld", !shows_result}});
  return json;
}

Admission admission_for(const Call& call) {
  if (!call.scope) return {time_of_receipt(call)};
  const CourseAssignment& assignment = *call.scope->assignment;
  return {call.scope->now, call.scope->is_staff ? 0 : assignment.schedule.attempts,
          assignment.teammates_of(call.user.name)};
}

/// Within the course that the request names, if it does.
SubmissionFilter filter_for(const Call& call) {
  SubmissionFilter filter{.before = whole_number(call.parameter("before")),
                          .user = call.may(Action::read_class) ? call.parameter("user") : call.user.name,
                          .verdict = call.parameter("verdict")};
  filter.limit =
      std::clamp<std::int64_t>(whole_number(call.parameter("limit")).value_or(filter.limit), 1, 500);
  const std::string problem = call.parameter("problem");
  if (!call.scope) {
    filter.problem = problem;
    if (filter.user != call.user.name) filter.course_work_only_of = call.user.name;
    return filter;
  }
  const CourseScope& scope = *call.scope;
  filter.problems.emplace();
  for (const CourseAssignment& assignment : scope.course().assignments) {
    for (const CourseProblem& each : assignment.problems) {
      if ((scope.assignment == nullptr || scope.assignment == &assignment) &&
          (problem.empty() || problem == each.id))
        filter.problems->push_back(ProblemKey{scope.course().id, assignment.id, each.id}.stored());
    }
  }
  if (scope.assignment != nullptr && !filter.user.empty() && !scope.assignment->team_of(filter.user).empty())
    filter.users = scope.assignment->teammates_of(std::exchange(filter.user, ""));
  return filter;
}

/// Those whose id or full name holds the text, in any case.
Strings users_matching(Store& store, const std::string& text) {
  const std::string wanted = case_folded(composed(trim(text)));
  Strings names;
  for (const User& user : list_users(store)) {
    if (contains(case_folded(user.name + "\n" + composed(user.full_name)), wanted))
      names.push_back(user.name);
  }
  return names;
}

/// The keys of the problems, in all the user's courses, whose results they may read and may not.
std::pair<Strings, Strings> shown_and_withheld_problems(const Call& call) {
  std::pair<Strings, Strings> keys;
  for (const auto& [course, member] : memberships_of(call.service.store, call.user.name)) {
    const std::optional<CourseScope> whole = find_scope(call, course, "");
    for (const CourseScope& scope : whole ? assignment_scopes(call, *whole) : std::vector<CourseScope>()) {
      for (const CourseProblem& problem : scope.assignment->problems)
        (call.may(Action::read_results, scope) ? keys.first : keys.second)
            .push_back(scope.key_of(problem.id));
    }
  }
  return keys;
}

}  // namespace

Response post_submission(const Call& call) {
  const auto [problem, submission] = offered_program(call);

  const bool asks_for_all = call.parameter("all") == "true";
  if (asks_for_all && !call.may(Action::run_all_tests))
    throw HttpError(403, "running all tests is for staff");
  // Otherwise a sample that is skipped would tell of a hidden test that failed.
  const bool run_all = asks_for_all || (call.scope && call.scope->assignment->schedule.withholds_results);
  const RateLimit& limit = call.service.rate_limit;
  try {
    if (const auto id = add_submission(call.service.store, call.user, problem, submission, run_all, limit,
                                       admission_for(call)))
      return json_reply({{"id", *id}}, 202);
  } catch (const NoAttemptsLeft& refusal) {
    throw HttpError(403, refusal.what());
  }
  throw HttpError(429, fmt::format("too many submissions; the limit is {} at once, and then one every {}",
                                   limit.burst, format_duration(limit.interval)));
}

Response get_submissions(const Call& call) {
  SubmissionFilter filter = filter_for(call);
  if (!call.parameter("search").empty() && !filter.users && call.may(Action::read_class))
    filter.users = users_matching(call.service.store, call.parameter("search"));
  const auto [open, withheld] = shown_and_withheld_problems(call);
  // Filtering by verdict would reveal withheld results.
  if (!filter.verdict.empty()) filter.except_problems = withheld;
  Json list = Json::array();
  for (const SubmissionRecord& record : list_submissions(call.service.store, filter)) {
    const bool shows_result = ProblemKey::of(record.problem).course.empty() || contains(open, record.problem);
    if (shows_result || filter.verdict.empty()) list.push_back(record_json(record, shows_result));
  }
  return json_reply({{"submissions", list}});
}

Response get_submission(const Call& call) {
  Store& store = call.service.store;
  const auto [record, scope] = submission_in_path(call);
  const bool shows_result = call.may(Action::read_results, scope);
  Json json = record_json(record, shows_result);
  json["result"] = nullptr;
  const bool done = record.status == "done";
  // Read before the grade, so that a counterexample cannot arrive between the two unseen.
  json["explaining"] = done && shows_result && awaits_explanation(store, record.id);
  if (record.status == "queued") {
    json["waiting_for"] = cause_of_wait(store, record.id);
  } else if (std::optional<Grade> grade = stored_grade(store, record.id, done)) {
    json[done ? "result" : "progress"] = call.may(Action::read_hidden_tests, scope) ? *grade
                                         : shows_result ? student_view(std::move(*grade))
                                                        : samples_view(*grade);
  }
  if (!scope) return json_reply(json);
  json["comments"] = Json::array();
  for (const LineComment& comment :
       shows_result ? line_comments_on(store, record.id) : std::vector<LineComment>()) {
    json["comments"].push_back({{"id", comment.id},
                                {"file", comment.file},
                                {"line", comment.line},
                                {"text", comment.text},
                                {"author", comment.author},
                                {"time", format_utc(comment.time)}});
  }
  return json_reply(json);
}

Response get_source(const Call& call) {
  Json files = Json::array();
  for (const SourceFile& file :
       stored_submission(call.service.store, submission_in_path(call).record.id).files)
    files.push_back({{"name", file.name},
                     {"text", call.parameter("exact") == "true" ? file.text : printable(file.text)}});
  return json_reply({{"files", files}});
}

}  // namespace grader
