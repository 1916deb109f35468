#include "server/sign_in.h"

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <string_view>

#include "core/error.h"

namespace grader {
namespace {

constexpr std::string_view kCookie = "grader_token=";
constexpr std::chrono::days kSessionLifetime(7);

std::string cookie_in(const Request& request) {
  std::string value;
  for (const std::string& cookie : split(request.header("cookie"), ';')) {
    if (trim(cookie).starts_with(kCookie)) value = trim(cookie).substr(kCookie.size());
  }
  return value;
}

std::string set_cookie(const Request& request, const std::string& value, std::chrono::seconds lifetime) {
  const bool secure = lower(request.header("x-forwarded-proto")) == "https";
  return fmt::format("{}{}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", kCookie, value,
                     lifetime.count(), secure ? "; Secure" : "");
}

}  // namespace

User authenticate(Store& store, const Request& request) {
  const Strings authorization = split_words(request.header("authorization"));
  const bool has_bearer = authorization.size() == 2 && lower(authorization[0]) == "bearer";
  const std::string cookie = authorization.empty() ? cookie_in(request) : "";
  if (!has_bearer && cookie.empty()) throw HttpError(401, "a token is needed: Authorization: Bearer TOKEN");
  // SameSite lets a neighbouring port or subdomain through, but no other origin can set this header.
  if (!has_bearer && request.method != "GET" && request.header("x-requested-with") != "grader")
    throw HttpError(403, "a cross-site request is refused");
  std::optional<User> user = has_bearer ? std::nullopt : user_in_session(store, cookie);
  // A script may put the token itself into the cookie.
  if (!user) user = user_with_token(store, has_bearer ? authorization[1] : cookie);
  if (!user)
    throw HttpError(401,
                    has_bearer ? "the token is unknown or revoked" : "the session has ended; sign in again");
  return *user;
}

std::string sign_in(Store& store, const User& user, const Request& request) {
  if (request.header("authorization").empty()) throw InputError("send the token in the Authorization header");
  return set_cookie(request, start_session(store, user, kSessionLifetime), kSessionLifetime);
}

std::string sign_out(Store& store, const Request& request) {
  end_session(store, cookie_in(request));
  return set_cookie(request, "", {});
}

}  // namespace grader
