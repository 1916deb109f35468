#include "server/call.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/calendar.h"
#include "io/http_client.h"
#include "io/json.h"
#include "io/log.h"
#include "server/authorize.h"
#include "server/http.h"

namespace grader {

Strings Call::parameters(std::string_view name) const {
  Strings values;
  for (const auto& [key, value] : query) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::string Call::parameter(std::string_view name) const {
  const Strings values = parameters(name);
  return values.empty() ? "" : values[0];
}

bool Call::may(Action action, const std::optional<CourseScope>& where, const std::string& owner) const {
  if (!where) return authorize(&user, action, {owner});
  const std::string team = where->assignment == nullptr ? "" : where->assignment->team_of(user.name);
  return authorize(&user, action,
                   {owner, where->access, !team.empty() && where->assignment->team_of(owner) == team});
}

void Call::require(Action action, const std::optional<CourseScope>& where) const {
  if (may(action, where)) return;
  if (!where) throw HttpError(403, "this is for staff");
  if (action == Action::submit && where->closes)
    throw HttpError(403, "the assignment closed at " +
                             format_instant(*where->closes, where->assignment->policy.time_zone));
  throw HttpError(
      403, action == Action::manage ? "this is for the course's teachers" : "this is for the course's staff");
}

Json Call::json_body() const {
  try {
    if (Json body = parse_json(request.body); body.is_object()) return body;
  } catch (const std::exception& error) {
    log_debug(error.what());
  }
  throw InputError("the body must be a JSON object");
}

Response as_download(Response response, const std::string& name) {
  response.headers.emplace_back("Content-Disposition", "attachment; filename=" + url_encoded(name));
  return response;
}

std::int64_t Call::numeric_id(const std::string& name) const {
  const std::optional<std::int64_t> number = whole_number(path.at(name));
  if (!number) throw HttpError(404, "not found");
  return *number;
}

}  // namespace grader
