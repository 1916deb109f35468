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
#include "store/jobs.h"
#include "store/problems.h"
#include "store/submissions.h"

#include "store/members.h"

namespace grader {
Response get_health(const Call& call) {
  if (!call.service.store.is_healthy())
    throw HttpError(503, "the database is unavailable or full; the log says why");
  return json_reply({{"status", "ok"}});
}

Response get_me(const Call& call) {
  Json me{{"name", call.user.name},
          {"full_name", call.user.full_name},
          {"staff", call.user.staff},
          {"courses", memberships_of(call.service.store, call.user.name).size()}};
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
  const std::optional<std::string> page = problem_page(call.service.store, call.path.at("id"));
  if (!page) throw HttpError(404, "unknown problem '" + excerpt(call.path.at("id")) + "'");
  return {.body = *page};
}

}  // namespace grader
