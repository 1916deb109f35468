#include "server/sign_in/redirects.h"

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/http_client.h"
#include "io/json.h"
#include "io/text.h"
#include "server/http.h"
#include "server/sign_in/sessions.h"
#include "store/credentials.h"

namespace grader {

namespace {

/// One for each sign-in, since several tabs may start one at once.
std::string state_cookie_name(const std::string& state) {
  return "grader_state_" + hash_of(state).substr(0, 12);
}

}  // namespace

Response redirect_to(const std::string& url) {
  return {.status = 303, .content_type = "text/plain", .headers = {{"Location", excerpt(url, 8 * kKiB)}}};
}

Response start_redirect(const Call& call, const std::string& purpose, const std::string& endpoint,
                        std::vector<std::pair<std::string, std::string>> parameters, Json memo) {
  memo["nonce"] = random_secret();
  const std::string state = issue_ticket(call.service.store, purpose, json_text(memo, true), kTimeToSignIn);
  parameters.insert(parameters.end(), {{"state", state}, {"nonce", memo["nonce"]}});
  Response response = redirect_to(endpoint + (contains(endpoint, "?") ? "&" : "?") + url_query(parameters));
  // It must come back with a form that another site posts. Browsers allow that on HTTPS and on loopback.
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=None; Secure", state_cookie_name(state),
                  state, std::chrono::seconds(kTimeToSignIn).count()));
  return response;
}

Json finish_redirect(const Call& call, const std::string& purpose) {
  const std::optional<std::string> memo = take_ticket(call.service.store, purpose, call.parameter("state"));
  if (!memo) throw HttpError(401, "this sign-in has expired or was used already; start it again");
  if (!call.parameter("error").empty())
    throw HttpError(401,
                    "the sign-in was refused: " +
                        excerpt(call.parameter("error") + " " + call.parameter("error_description"), 200));
  return Json::parse(*memo);
}

void require_same_browser(const Call& call) {
  const std::string state = call.parameter("state");
  if (cookie_in(call.request, state_cookie_name(state)) != state)
    throw HttpError(401, "this sign-in began in another browser, or cookies are blocked; start it again");
}

}  // namespace grader
