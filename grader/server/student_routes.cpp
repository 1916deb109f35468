#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/grade.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "io/calendar.h"
#include "io/json.h"
#include "io/text.h"
#include "language/language.h"
#include "plugin/parts.h"
#include "plugin/registry.h"
#include "plugin/sources.h"
#include "server/authorize.h"
#include "server/call.h"
#include "server/http.h"
#include "server/routes.h"
#include "server/sign_in.h"
#include "server/upload.h"
#include "store/jobs.h"
#include "store/problems.h"
#include "store/submissions.h"

namespace grader {
namespace {

Response with_cookie(Response response, const std::string& cookie) {
  response.headers.emplace_back("Set-Cookie", cookie);
  return response;
}

std::string page_of(const Call& call, const std::string& problem) {
  std::optional<std::string> page = problem_page(call.service.store, problem);
  if (!page) throw HttpError(404, "unknown problem '" + excerpt(problem) + "'");
  return std::move(*page);
}

Json record_json(const SubmissionRecord& record) {
  return {{"id", record.id},
          {"status", record.status},
          {"user", record.user},
          {"problem", record.problem},
          {"language", record.language},
          {"submitted", format_utc(record.submitted)},
          {"verdict", record.verdict.empty() ? Json() : Json(record.verdict)},
          {"score", json_number(record.score)},
          {"max_score", json_number(record.max_score)}};
}

/// Another student's submission looks like none at all.
SubmissionRecord own_submission(const Call& call) {
  const auto found = list_submissions(call.service.store, {.id = call.numeric_id()});
  if (found.empty() || !call.may(Action::read_submission, {.owner = found[0].user}))
    throw HttpError(404, "not found");
  return found[0];
}

}  // namespace

Response get_health(const Call& call) {
  if (!call.service.store.is_healthy())
    throw HttpError(503, "the database is unavailable or full; the log says why");
  return json_reply({{"status", "ok"}});
}

Response post_session(const Call& call) {
  return with_cookie(get_me(call), sign_in(call.service.store, call.user, call.request));
}

Response delete_session(const Call& call) {
  return with_cookie(json_reply(Json::object()), sign_out(call.service.store, call.request));
}

Response get_me(const Call& call) {
  Json me{{"name", call.user.name}, {"full_name", call.user.full_name}, {"staff", call.user.staff}};
  const Registry& registry = call.service.registry;
  for (const std::string& id : registry.submission_languages()) {
    const Language& language = registry.languages.at(id);
    me["languages"].push_back({{"id", id},
                               {"name", language.name},
                               {"extensions", language.extensions},
                               {"preferred", language.preferred}});
  }
  return json_reply(me);
}

Response get_problems(const Call& call) {
  Json problems = Json::array();
  for (const ProblemListing& problem : listed_problems(call.service.store))
    problems.push_back(Json::parse(problem.summary));
  return json_reply({{"problems", problems}});
}

Response get_problem(const Call& call) {
  return {.body = page_of(call, call.id)};
}

Response post_submission(const Call& call) {
  const std::string problem = call.parameter("problem");
  if (problem.empty()) throw InputError("the parameter 'problem' is needed");
  const SourceOptions options{call.parameter("language"), call.parameter("encoding"),
                              parts_in(Json::parse(page_of(call, problem)))};
  if (!options.encoding.empty()) require_known_encoding(options.encoding);
  // The cause names paths on this machine.
  if (!call.service.registry.languages.why_broken(lower(options.language)).empty())
    throw InputError("this language is not available; tell the staff");
  const Submission submission =
      make_submission(uploaded_files(call.request.body, call.parameters("filename"), call.parameters("size")),
                      options, call.service.registry);
  const bool run_all = call.parameter("all") == "true";
  if (run_all && !call.may(Action::run_all_tests)) throw HttpError(403, "running all tests is for staff");
  const RateLimit& limit = call.service.rate_limit;
  const std::optional<std::int64_t> id =
      add_submission(call.service.store, call.user, problem, submission, run_all, limit);
  if (!id) {
    throw HttpError(429, fmt::format("too many submissions; the limit is {} at once, and then one every {}",
                                     limit.burst, format_duration(limit.interval)));
  }
  return json_reply({{"id", *id}}, 202);
}

Response get_submissions(const Call& call) {
  SubmissionFilter filter{.before = whole_number(call.parameter("before")),
                          .user = call.may(Action::read_class) ? call.parameter("user") : call.user.name,
                          .problem = call.parameter("problem"),
                          .verdict = call.parameter("verdict")};
  filter.limit =
      std::clamp<std::int64_t>(whole_number(call.parameter("limit")).value_or(filter.limit), 1, 500);
  Json list = Json::array();
  for (const SubmissionRecord& record : list_submissions(call.service.store, filter))
    list.push_back(record_json(record));
  return json_reply({{"submissions", list}});
}

Response get_submission(const Call& call) {
  const SubmissionRecord record = own_submission(call);
  Json json = record_json(record);
  json["result"] = nullptr;
  const bool done = record.status == "done";
  // Read before the grade, so that a counterexample cannot arrive between the two unseen.
  json["explaining"] = done && awaits_explanation(call.service.store, record.id);
  if (std::optional<Grade> grade =
          record.status == "queued" ? std::nullopt : stored_grade(call.service.store, record.id, done)) {
    json[done ? "result" : "progress"] =
        call.may(Action::read_hidden_tests) ? *grade : student_view(std::move(*grade));
  }
  return json_reply(json);
}

Response get_source(const Call& call) {
  Json files = Json::array();
  for (const SourceFile& file : stored_submission(call.service.store, own_submission(call).id).files) {
    files.push_back({{"name", file.name}, {"text", printable(file.text)}});
  }
  return json_reply({{"files", files}});
}

}  // namespace grader
