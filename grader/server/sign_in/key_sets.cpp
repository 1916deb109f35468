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

std::optional<Json> KeySets::verify(const std::string& token, const std::string& keys_url,
                                    const Strings& origins) {
  std::unique_lock lock(mutex_);
  const auto [keys, fetched_at] = fetched_[keys_url];
  lock.unlock();
  if (!keys.is_null() && Clock::now() - fetched_at < kKeyLifetime) {
    std::optional<Json> claims = verified_claims(token, keys);
    if (claims || Clock::now() - fetched_at < kLeastTimeBetweenFetches) return claims;
  }
  const Json fresh = json_in(call_outside(origins, "GET", keys_url));
  lock.lock();
  fetched_[keys_url] = {fresh, Clock::now()};
  lock.unlock();
  return verified_claims(token, fresh);
}

}  // namespace grader
