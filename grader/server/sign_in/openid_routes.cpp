// OpenID Connect's authorization code flow, with PKCE.
#include <optional>
#include <string>

#include "core/strings.h"
#include "io/hash.h"
#include "io/http_client.h"
#include "io/json.h"
#include "io/jwt.h"
#include "io/text.h"
#include "server/call.h"
#include "server/http.h"
#include "server/routes.h"
#include "server/sign_in/key_sets.h"
#include "server/sign_in/outside_calls.h"
#include "server/sign_in/redirects.h"
#include "server/sign_in/sessions.h"
#include "server/sign_in_settings.h"
#include "store/credentials.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr const char* kOpenIdPurpose = "openid";

const OpenIdSettings& openid_settings(const Call& call) {
  if (!call.service.sign_in.openid) throw HttpError(404, "this daemon has no OpenID provider");
  return *call.service.sign_in.openid;
}

Json discover(const Call& call, const OpenIdSettings& provider) {
  const std::string base = provider.issuer.substr(0, provider.issuer.find_last_not_of('/') + 1);
  Json metadata =
      call.service.key_sets.document(base + "/.well-known/openid-configuration", provider.origins);
  if (text_at(metadata, "issuer") != provider.issuer)
    throw OutsideFailure("the provider calls itself '" + excerpt(text_at(metadata, "issuer"), 200) +
                         "', which is not the configured issuer");
  return metadata;
}

/// From the token, or else from the provider's UserInfo endpoint.
std::string user_name_in(Json claims, const OpenIdSettings& provider, const Json& endpoints,
                         const std::string& access_token) {
  // Entra vouches for an address with xms_edov instead.
  const auto is_unverified = [&] {
    return provider.claim == "email" && member_at(claims, "email_verified") != true &&
           member_at(claims, "xms_edov") != true;
  };
  if ((!claims.contains(provider.claim) || is_unverified()) &&
      !text_at(endpoints, "userinfo_endpoint").empty()) {
    const Json more = json_in(call_outside(provider.origins, "GET", endpoints["userinfo_endpoint"],
                                           {"Authorization: Bearer " + access_token}));
    if (text_at(more, "sub") == text_at(claims, "sub")) claims = more;
  }
  if (is_unverified()) throw HttpError(403, "your provider has not verified your e-mail address");
  const Json& name = member_at(claims, provider.claim);
  return name.is_number_integer() ? name.dump() : text_at(claims, provider.claim);
}

}  // namespace

Response get_openid_login(const Call& call) {
  const OpenIdSettings& provider = openid_settings(call);
  call.service.sign_in_rate.count(call.request);
  const Json metadata = discover(call, provider);
  const std::string endpoint = text_at(metadata, "authorization_endpoint");
  if (!contains(provider.origins, origin_of_url(endpoint)))
    throw OutsideFailure("the provider's sign-in page is not among the configured addresses");
  const std::string verifier = random_secret();
  Json memo{{"verifier", verifier}, {"page", excerpt(call.parameter("page"), 500)}};
  for (const char* key : {"token_endpoint", "jwks_uri", "userinfo_endpoint"})
    memo[key] = text_at(metadata, key);
  return start_redirect(call, kOpenIdPurpose, endpoint,
                        {{"response_type", "code"},
                         {"scope", "openid profile email"},
                         {"client_id", provider.client_id},
                         {"redirect_uri", call.service.sign_in.url + "/openid/callback"},
                         {"code_challenge", pkce_challenge(verifier)},
                         {"code_challenge_method", "S256"}},
                        memo);
}

Response get_openid_callback(const Call& call) {
  const OpenIdSettings& provider = openid_settings(call);
  require_same_browser(call);
  const Json memo = finish_redirect(call, kOpenIdPurpose);
  const std::string& url = call.service.sign_in.url;
  const Json tokens =
      json_in(call_outside(provider.origins, "POST", memo["token_endpoint"],
                           {"Authorization: Basic " + to_base64(url_encoded(provider.client_id) + ":" +
                                                                url_encoded(provider.client_secret))},
                           url_query({{"grant_type", "authorization_code"},
                                      {"code", call.parameter("code")},
                                      {"redirect_uri", url + "/openid/callback"},
                                      {"code_verifier", memo["verifier"]}})));
  // The token was issued just now, which may be well after this request came.
  const Instant now = std::chrono::floor<std::chrono::seconds>(store_time(call.service.store));
  const Json claims = checked_claims(
      call.service.key_sets.verify(text_at(tokens, "id_token"), memo["jwks_uri"], provider.origins),
      {provider.issuer, provider.client_id, memo["nonce"]}, now);
  const std::string name = name_as_known(
      call.service.store, user_name_in(claims, provider, memo, text_at(tokens, "access_token")));
  const std::optional<User> user =
      user_for_identity(call.service.store, provider.issuer, claims["sub"], name);
  if (!user)
    throw HttpError(403, "there is no account here for '" + excerpt(name) +
                             "'; ask your teacher to put you on the roster");
  return with_session(redirect_to(url + "/#/" + text_at(memo, "page")), call.service.store, *user,
                      call.request);
}

}  // namespace grader
