#include "server/sign_in/key_sets.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "core/strings.h"
#include "core/units.h"
#include "io/jwt.h"
#include "server/http.h"
#include "server/sign_in/outside_calls.h"

namespace grader {

namespace {

constexpr std::chrono::minutes kKeyLifetime(10);
/// So that forged tokens cannot make the daemon flood the issuer.
constexpr std::chrono::seconds kLeastTimeBetweenFetches(5);
constexpr double kClockSkewSeconds = 60;
constexpr double kOldestTokenSeconds = 3600;

}  // namespace

Json checked_claims(const std::optional<Json>& verified, const TokenExpectation& expected, Instant now) {
  const auto require = [](bool holds, const char* fault) {
    if (!holds) throw HttpError(401, std::string("the identity token ") + fault);
  };
  require(verified.has_value(), "is not signed by its issuer");
  const Json& claims = *verified;
  require(text_at(claims, "iss") == expected.issuer, "is from another issuer");
  const Json& audience = member_at(claims, "aud");
  require((audience == expected.client_id || audience == Json::array({expected.client_id})) &&
              (!claims.contains("azp") || claims["azp"] == expected.client_id),
          "is meant for someone else");
  const auto seconds = static_cast<double>(now.time_since_epoch().count());
  const auto time_at = [&](const char* key, double fallback) {
    return member_at(claims, key).is_number() ? claims[key].get<double>() : fallback;
  };
  require(
      time_at("exp", 0) > seconds - kClockSkewSeconds && time_at("iat", 0) > seconds - kOldestTokenSeconds,
      "has expired");
  require(std::max(time_at("iat", 0), time_at("nbf", 0)) < seconds + kClockSkewSeconds,
          "is not valid yet; check the clocks");
  require(text_at(claims, "nonce") == expected.nonce, "belongs to another sign-in");
  require(!text_at(claims, "sub").empty(), "names nobody");
  return claims;
}

Json KeySets::fetch(const std::string& url, const Strings& origins, Clock::duration max_age) {
  if (const std::lock_guard lock(mutex_);
      fetched_.contains(url) && Clock::now() - fetched_[url].second < max_age)
    return fetched_[url].first;
  Json fresh = json_in(call_outside(origins, "GET", url));
  const std::lock_guard lock(mutex_);
  fetched_[url] = {fresh, Clock::now()};
  return fresh;
}

Json KeySets::document(const std::string& url, const Strings& origins) {
  return fetch(url, origins, kKeyLifetime);
}

std::optional<Json> KeySets::verify(const std::string& token, const std::string& keys_url,
                                    const Strings& origins) {
  std::optional<Json> claims = verified_claims(token, document(keys_url, origins));
  return claims ? claims : verified_claims(token, fetch(keys_url, origins, kLeastTimeBetweenFetches));
}

}  // namespace grader
