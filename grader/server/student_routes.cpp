#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/grade.h"
#include "core/member.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/hand_in_rules.h"
#include "intake/sources.h"
#include "io/archive.h"
#include "io/calendar.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "language/language.h"
#include "plugin/registry.h"
#include "records/authorize.h"
#include "records/practice_standings.h"
#include "records/problem_listing.h"
#include "server/call.h"
#include "server/course_scope.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/credentials.h"
#include "store/jobs.h"
#include "store/members.h"
#include "store/problems.h"
#include "store/store.h"
#include "store/submissions.h"

namespace grader {
Response get_health(const Call& call) {
  if (!call.service.store.is_healthy())
    throw HttpError(503, "the database is unavailable or full; the log says why");
  return json_reply({{"status", "ok"}});
}

Response get_me(const Call& call) {
  Json me{{"name", call.user.name}, {"full_name", call.user.full_name}, {"staff", call.user.staff}};
  Store& store = call.service.store;
  const auto memberships = memberships_of(store, call.user.name);
  me["creates_courses"] = call.may(Action::create_course);
  me["courses"] = memberships.size();
  me["teaches"] =
      std::ranges::any_of(memberships, [](const auto& each) { return each.second.role != Role::student; });
  // The page encrypts unsent work with it, so that the browser's next user cannot read that.
  me["draft_key"] = hash_of_parts({own_key(store, "drafts", random_secret), call.user.name});
  const Registry& registry = call.service.registry;
  const Strings available = languages_of_workers(store);
  for (const std::string& id : concatenated(registry.submission_languages(), {kNoLanguage})) {
    const Language& language = registry.languages.at(id);
    me["languages"].push_back({{"id", id},
                               {"name", language.name},
                               {"extensions", language.extensions},
                               {"preferred", language.preferred},
                               {"secondary", language.secondary},
                               {"only_where_named", language.only_where_named},
                               {"available", contains(available, id)}});
  }
  return json_reply(me);
}

Response get_problems(const Call& call) {
  Store& store = call.service.store;
  std::vector<OutcomeCount> outcomes = count_by_outcome(store, call.user.id);
  for (const StoredProblem& problem : find_problems(store, {""})) {
    if (problem.conceals_tests && !call.user.staff)
      std::erase_if(outcomes, [&](const OutcomeCount& outcome) { return outcome.problem == problem.id; });
  }
  const Standings own = standings_of(listed_problems(store), {{.id = call.user.id}}, outcomes);
  Json problems = Json::array();
  for (std::size_t i = 0; i < own.problems.size(); ++i) {
    problems.push_back(Json::parse(own.problems[i].summary));
    problems.back()["best"] = cell_json(own.lines[0].cells[i]);
  }
  return json_reply({{"problems", problems}});
}

Response get_problem(const Call& call) {
  return json_reply(served_page(
      stored_page(call.service.store, problem_in_scope(call, call.path.at("id")).id), call.service.registry));
}

Response get_attachment(const Call& call) {
  Store& store = call.service.store;
  const std::string name = call.parameter("name");
  const Json page = Json::parse(stored_page(store, problem_in_scope(call, call.path.at("id")).id));
  const std::string hash = text_at(member_at(page, "attachments"), name);
  if (hash.empty() && name == "starter.zip" && page.contains("starter_files")) {
    const TemporaryFile file = call.service.scratch.file();
    ZipWriter zip(file.path());
    for (const std::string& each : page["starter_files"].get<Strings>())
      zip.add(each, stored_blob(store, text_at(page["attachments"], "starter/" + each)));
    zip.finish();
    return untrusted_file(name, read_own_file(file.path()));
  }
  if (hash.empty()) throw HttpError(404, "the problem has no attachment '" + excerpt(name) + "'");
  return untrusted_file(name, stored_blob(store, hash));
}

}  // namespace grader
