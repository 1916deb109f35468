#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/password.h"
#include "io/text.h"
#include "records/authorize.h"
#include "server/call.h"
#include "server/http.h"
#include "server/routes.h"
#include "server/sign_in/sessions.h"
#include "server/sign_in_settings.h"
#include "store/credentials.h"
#include "store/store.h"
#include "store/tokens.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr std::int64_t kShortestPassword = 10;
constexpr std::size_t kLongestPassword = 1000;

/// Marks a browser in which the user has given their password. Its attempts are counted apart, so that a
/// stranger's guesses cannot lock the user out of it. The hash is salted and secret, so nobody else can make
/// the mark.
constexpr const char* kKnownBrowserCookie = "grader_browser";

std::string mark_of_known_browser(const std::string& password_hash) {
  return hash_of_parts({kKnownBrowserCookie, password_hash});
}

Response in_known_browser(Response response, const std::string& password_hash) {
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Max-Age={}; HttpOnly; SameSite=Strict", kKnownBrowserCookie,
                  mark_of_known_browser(password_hash), std::chrono::seconds(std::chrono::years(1)).count()));
  return response;
}

void require_attempt_left(Store& store, const std::string& guesser) {
  if (!count_sign_in_attempt(store, guesser))
    throw HttpError(
        429, fmt::format("too many attempts; try again in {}", count_of(kSignInWindow.count(), "minute")));
}

std::string new_password_in(const Json& body) {
  std::string password = text_at(body, "password");
  if (count_characters(password) < kShortestPassword || password.size() > kLongestPassword)
    throw InputError(fmt::format("a password has at least {} characters, and at most {} bytes",
                                 kShortestPassword, kLongestPassword));
  return password;
}

Response signed_in_as(const Call& call, const User& user) {
  Call own = call;
  own.user = user;
  return with_session(get_me(own), call.service.store, user, call.request);
}

}  // namespace

Response get_sign_in_ways(const Call& call) {
  const std::optional<OpenIdSettings>& openid = call.service.sign_in.openid;
  return json_reply({{"openid", openid ? Json(openid->name) : Json()}});
}

Response get_session(const Call& call) {
  return json_reply({{"name", call.user.name}});
}

Response post_session(const Call& call) {
  if (call.request.header("authorization").empty())
    throw InputError("send the token in the Authorization header");
  return signed_in_as(call, call.user);
}

Response delete_session(const Call& call) {
  return without_session(json_reply(Json::object()), call.service.store, call.request);
}

Response post_sign_in(const Call& call) {
  Store& store = call.service.store;
  require_own_site(call.request);
  call.service.sign_in_rate.count(call.request);
  const Json body = call.json_body();
  const std::string name = name_as_known(store, excerpt(composed(trim(text_at(body, "name"))), 200));
  const std::string hash = password_hash_of(store, name);
  const std::string mark = mark_of_known_browser(hash);
  const std::string guesser =
      !hash.empty() && cookie_in(call.request, kKnownBrowserCookie) == mark ? mark : name;
  require_attempt_left(store, guesser);
  if (!is_password(text_at(body, "password"), hash))
    throw HttpError(401, "the name or the password is wrong");
  forget_sign_in_attempts(store, guesser);
  return in_known_browser(signed_in_as(call, user_named(store, name).value()), hash);
}

Response post_password(const Call& call) {
  Store& store = call.service.store;
  require_own_site(call.request);
  call.service.sign_in_rate.count(call.request);
  const Json body = call.json_body();
  const std::string password = new_password_in(body);
  const std::string chosen = composed(trim(text_at(body, "name")));
  if (read_ticket(store, kInvitation, text_at(body, "invitation")) == kFirstUser) require_usable_name(chosen);
  std::optional<std::string> name = take_ticket(store, kInvitation, text_at(body, "invitation"));
  if (name == kFirstUser && add_first_staff(store, chosen)) name = chosen;
  const std::optional<User> user = name ? user_named(store, *name) : std::nullopt;
  if (!user || user->revoked)
    throw HttpError(403, "this invitation was used or has expired; ask for a new one");
  const std::string hash = hash_password(password);
  set_password_hash(store, *user, hash);
  remove_own_tokens(store, *user);
  return in_known_browser(signed_in_as(call, *user), hash);
}

Response put_own_password(const Call& call) {
  Store& store = call.service.store;
  const Json body = call.json_body();
  const std::string password = new_password_in(body);
  if (const std::string old = password_hash_of(store, call.user.name); !old.empty()) {
    const std::string guesser = mark_of_known_browser(old);
    require_attempt_left(store, guesser);
    if (!is_password(text_at(body, "current"), old)) throw HttpError(403, "the current password is wrong");
  }
  const std::string hash = hash_password(password);
  set_password_hash(store, call.user, hash);
  return in_known_browser(signed_in_as(call, call.user), hash);
}

}  // namespace grader
