#include "server/jobe_routes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "build/jobe_run.h"
#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "language/language.h"
#include "server/http.h"
#include "store/jobs.h"
#include "store/runs.h"
#include "store/store.h"
#include "store/support_files.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr std::string_view kJobePrefix = "/jobe/index.php/restapi/";
constexpr std::int64_t kMaxUnfinishedJobeRuns = 64;
constexpr std::chrono::seconds kMaxWaitForAWorker(30);
/// Far longer than a run may take: its worker has died, and no other has come.
constexpr std::chrono::minutes kMaxWaitForAResult(10);
constexpr std::int64_t kMaxStoredBytes = 256 * kMiB;
constexpr std::int64_t kMaxBytesInARun = 64 * kMiB;
constexpr std::size_t kMaxFilesInARun = 200;
/// Jobe's protocol for trying how a client takes overload.
constexpr std::string_view kAsksForOverload = "!** TESTING OVERLOAD EXCEPTION **!";
/// With a 404, on which a client sends its files again.
constexpr const char* kFileIsMissing = "One or more of the specified files is missing/unavailable";

bool is_alphanumeric(std::string_view text, std::string_view or_any_of = "") {
  return !text.empty() && text.size() <= 200 && std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || contains(or_any_of, {&letter, 1});
  });
}

Response run_reply(const Json& result) {
  Json json{{"run_id", nullptr},
            {"outcome", JobeOutcome::internal_error},
            {"cmpinfo", ""},
            {"stdout", ""},
            {"stderr", ""}};
  // The cause of a failure is in the worker's log.
  if (!result.contains("failure")) json.update(result);
  return json_reply(json);
}

Response overload_reply() {
  return run_reply({{"outcome", JobeOutcome::overload}});
}

Json parameters_in(const Json& given) {
  Json parameters = Json::object();
  for (auto item = given.begin(); given.is_object() && item != given.end(); ++item) {
    const std::string line = as_words(*item);
    if (line.size() > 16 * kKiB || contains(line, {"\0", 1}))
      throw InputError("The parameter " + excerpt(item.key()) + " is illegal");
    if (!item->is_null()) parameters[item.key()] = line;
  }
  if (parse_number(text_at(parameters, "cputime")) > kMaxJobeSeconds)
    throw InputError(
        fmt::format("cputime exceeds maximum allowed on this Jobe server ({} secs)", kMaxJobeSeconds));
  return parameters;
}

/// Each file's id, by its name in the run.
Json files_in(const Json& list, Store& store, const User& user) {
  if (list.size() > kMaxFilesInARun)
    throw InputError(fmt::format("A run has at most {} files", kMaxFilesInARun));
  Json files = Json::object();
  std::int64_t bytes = 0;
  for (const Json& file : list) {
    const auto word = [&](std::size_t i) {
      return file.is_array() && i < file.size() && file[i].is_string() ? file[i].get<std::string>() : "";
    };
    if (word(0).size() < 8 || !is_alphanumeric(word(0)) || !is_alphanumeric(word(1), "-_.") ||
        word(1) == "." || word(1) == "..")
      throw InputError("Invalid file specifier: " + excerpt(file.dump()));
    const std::optional<std::int64_t> size = support_file_size(store, user.id, word(0));
    if (!size) throw HttpError(404, kFileIsMissing);
    if ((bytes += *size) > kMaxBytesInARun)
      throw InputError("A run's files are at most " + format_size(kMaxBytesInARun));
    files[word(1)] = word(0);
  }
  return files;
}

Response post_jobe_run(const Call& call) {
  Store& store = call.service.store;
  const Json spec = member_at(call.json_body(), "run_spec");
  if (!spec.is_object()) throw InputError("No run_spec attribute found in post data");
  for (const char* name : {"sourcecode", "language_id"}) {
    if (!member_at(spec, name).is_string())
      throw InputError(fmt::format("run_spec is missing the required attribute '{}'", name));
  }
  const std::string id = lower(text_at(spec, "language_id"));
  const Language* language = call.service.registry.jobe_language(id);
  if (language == nullptr || !contains(languages_of_workers(store), language->id))
    throw InputError("Language '" + excerpt(id) + "' is not known");
  const std::string file = text_at(spec, "sourcefilename");
  if (file.starts_with('.') || file.starts_with('-') || excerpt(file, 200) != file ||
      file.find_first_of("<>:\"/\\|?*#[]@!$&'()+,;={}^~`") != std::string::npos)
    throw InputError("The sourcefilename for the run_spec is illegal");
  const Json request{{"source", spec["sourcecode"]},
                     {"file", file},
                     {"input", text_at(spec, "input")},
                     {"parameters", parameters_in(member_at(spec, "parameters"))},
                     {"files", files_in(member_at(spec, "file_list"), store, call.user)},
                     {"user", call.user.id}};
  const std::optional<std::int64_t> run =
      text_at(spec, "sourcecode") == kAsksForOverload
          ? std::nullopt
          : add_run(store, {call.user.id, "", request}, language->id, kMaxUnfinishedJobeRuns);
  if (!run) return overload_reply();
  return {.poll = [&store, run = *run, received = call.request.received,
                   is_claimed = false]() mutable -> std::optional<Response> {
    const Json result = result_of_stored_run(store, run).value_or(Json::object());
    if (result.contains("missing_file")) throw HttpError(404, kFileIsMissing);
    if (!result.is_null()) return run_reply(result);
    const auto waited = std::chrono::steady_clock::now() - received;
    if (waited < (is_claimed ? kMaxWaitForAResult : kMaxWaitForAWorker)) return std::nullopt;
    if (is_claimed || cancel_waiting_run(store, run)) return overload_reply();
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
  if (path.size() == 2 && path[0] == "files" && is_alphanumeric(path[1])) {
    if (request.method == "PUT") return put_jobe_file(call, path[1]);
    if (request.method == "GET" && support_file_size(service.store, call.user.id, path[1]))
      return {.status = 204};
  }
  throw HttpError(404, "Not found");
}

}  // namespace grader
