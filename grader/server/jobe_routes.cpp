#include "server/jobe_routes.h"

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "jobe/job.h"
#include "jobe/support_files.h"
#include "language/language.h"
#include "server/http.h"
#include "store/jobs.h"
#include "store/runs.h"
#include "store/store.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr std::string_view kJobePrefix = "/jobe/index.php/restapi/";
constexpr std::chrono::seconds kMaxWaitForAWorker(30);
/// Far longer than a run may take: its worker has died, and no other has come.
constexpr std::chrono::minutes kMaxWaitForAResult(10);
constexpr std::int64_t kMaxStoredBytes = 256 * kMiB;

Response post_jobe_run(const Call& call) {
  Store& store = call.service.store;
  const std::optional<std::int64_t> run =
      queue_jobe_job(store, call.service.registry, call.user.id, member_at(call.json_body(), "run_spec"));
  if (!run) return json_reply(jobe_reply({}));
  return {.poll = [&store, run = *run, received = call.request.received,
                   is_claimed = false]() mutable -> std::optional<Response> {
    const Json result = result_of_stored_run(store, run).value_or(Json::object());
    if (!result.is_null()) return json_reply(jobe_reply(result));
    const auto waited = std::chrono::steady_clock::now() - received;
    if (waited < (is_claimed ? kMaxWaitForAResult : kMaxWaitForAWorker)) return std::nullopt;
    if (is_claimed || cancel_waiting_run(store, run)) return json_reply(jobe_reply({}));
    is_claimed = true;
    return std::nullopt;
  }};
}

Response get_jobe_languages(Service& service) {
  const Strings available = languages_of_workers(service.store);
  Json list = Json::array();
  for (const std::string& id : service.registry.submission_languages()) {
    const Language& language = service.registry.languages.at(id);
    if (!language.jobe.id.empty() && contains(available, id))
      list.push_back(Json::array({language.jobe.id, language.name}));
  }
  return json_reply(list);
}

Response put_jobe_file(const Call& call, const std::string& id) {
  const Json contents = member_at(call.json_body(), "file_contents");
  if (!contents.is_string()) throw InputError("put: missing file_contents parameter");
  const std::optional<std::string> bytes = from_base64(contents.get<std::string>());
  if (!bytes) throw InputError("put: contents of file " + id + " are not valid base-64");
  put_support_file(call.service.store, call.user.id, id, *bytes, kMaxStoredBytes);
  return {.status = 204};
}

}  // namespace

bool is_for_jobe(const Service& service, const Request& request) {
  return !service.jobe_users.empty() && request.target.starts_with(kJobePrefix);
}

User jobe_user(Service& service, const Request& request) {
  const std::string key = request.header("x-api-key");
  const std::optional<User> user = user_with_token(service.store, key);
  if (!user) throw HttpError(403, key.empty() ? "Missing API key" : "Unknown API key");
  if (!contains(service.jobe_users, user->name))
    throw HttpError(403, "This key's user is not among server.jobe_users in the daemon's configuration");
  return *user;
}

Response reply_like_jobe(Service& service, const Request& request) {
  const Call call{service, request, jobe_user(service, request)};
  Strings path = split(split(request.target, '?')[0].substr(kJobePrefix.size()), '/');
  std::erase(path, "");
  if (request.method == "GET" && path == Strings{"languages"}) return get_jobe_languages(service);
  if (request.method == "POST" && path == Strings{"runs"}) return post_jobe_run(call);
  if (path.size() == 2 && path[0] == "files" && is_jobe_file_id(path[1])) {
    if (request.method == "PUT") return put_jobe_file(call, path[1]);
    if (request.method == "GET" && support_file_size(service.store, call.user.id, path[1]))
      return {.status = 204};
  }
  throw HttpError(404, "Not found");
}

}  // namespace grader
