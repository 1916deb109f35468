#include "server/lti/platform.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "core/strings.h"
#include "io/hash.h"
#include "io/http_client.h"
#include "io/json.h"
#include "io/jwt.h"
#include "io/text.h"
#include "server/sign_in/outside_calls.h"
#include "store/credentials.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr int kMaxServicePages = 1000;

/// From the header `Link: <URL>; rel="next"`.
std::string next_page_in(const HttpReply& reply) {
  for (const std::string& line : split(reply.headers, '\n')) {
    if (!lower(line).starts_with("link:")) continue;
    for (const std::string& link : split(line, '<')) {
      const std::size_t end = link.find('>');
      if (end != std::string::npos && contains_any(link.substr(end), {"rel=\"next\"", "rel=next"}))
        return link.substr(0, end);
    }
  }
  return "";
}

}  // namespace

std::string tool_key(Store& store) {
  return own_key(store, "lti", new_signing_key);
}

std::string user_name_from(Store& store, const std::string& sent) {
  return sent.empty() || sent.starts_with('$') ? "" : name_as_known(store, sent);
}

bool is_learner(const Json& roles) {
  // Canvas's Student View is a learner who is nobody.
  if (contains(roles.dump(), "person#TestUser")) return false;
  return std::any_of(roles.begin(), roles.end(), [](const Json& role) {
    return role == "Learner" || role == "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner";
  });
}

bool is_instructor(const Json& roles) {
  return std::any_of(roles.begin(), roles.end(), [](const Json& role) {
    return role.is_string() &&
           (role == "Instructor" ||
            contains_any(role.get<std::string>(), {"/membership#Instructor", "/membership/Instructor#"}));
  });
}

std::string PlatformServices::authorization_for(const std::string& scope) {
  if (!tokens_.contains(scope)) {
    const std::int64_t now =
        std::chrono::floor<std::chrono::seconds>(store_time(store_)).time_since_epoch().count();
    const Json assertion{{"iss", platform_.client_id},
                         {"sub", platform_.client_id},
                         {"aud", platform_.token_audience},
                         {"iat", now - 5},
                         {"exp", now + 300},
                         {"jti", random_secret()}};
    const std::string form =
        url_query({{"grant_type", "client_credentials"},
                   {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
                   {"client_assertion", signed_token(assertion, tool_key(store_))},
                   {"scope", "https://purl.imsglobal.org/spec/" + scope}});
    try {
      tokens_[scope] = text_at(
          json_in(call_outside(platform_.origins, "POST", platform_.token_url, {}, form)), "access_token");
    } catch (const OutsideFailure& error) {
      throw OutsideFailure(std::string("no access token: ") + error.what());
    }
  }
  return "Authorization: Bearer " + tokens_[scope];
}

std::vector<Json> PlatformServices::all_pages(std::string url, const std::string& scope,
                                              const std::string& type, const std::string& list) {
  std::vector<Json> items;
  for (int pages = 0; !url.empty(); ++pages) {
    if (pages == kMaxServicePages) throw OutsideFailure("the platform's list does not end");
    const HttpReply reply =
        call_outside(platform_.origins, "GET", url, {authorization_for(scope), "Accept: " + type});
    const Json page = json_in(reply);
    const Json& part = list.empty() ? page : member_at(page, list);
    if (!part.is_array())
      throw OutsideFailure("expected a list from the platform, and got '" + excerpt(reply.body) + "'");
    items.insert(items.end(), part.begin(), part.end());
    url = next_page_in(reply);
  }
  return items;
}

std::vector<Json> PlatformServices::members(const std::string& url) {
  // Without a limit Moodle sends the whole class in one reply, which can take longer than a request may.
  return all_pages(url + (contains(url, "?") ? "&" : "?") + "limit=100",
                   "lti-nrps/scope/contextmembership.readonly",
                   "application/vnd.ims.lti-nrps.v2.membershipcontainer+json", "members");
}

std::vector<Json> PlatformServices::line_items(const std::string& url) {
  return all_pages(url, "lti-ags/scope/lineitem.readonly",
                   "application/vnd.ims.lis.v2.lineitemcontainer+json", "");
}

void PlatformServices::post_score(const std::string& line_item, const Json& score) {
  std::string url = line_item;
  url.insert(std::min(url.find('?'), url.size()), "/scores");
  call_outside(
      platform_.origins, "POST", url,
      {authorization_for("lti-ags/scope/score"), "Content-Type: application/vnd.ims.lis.v1.score+json"},
      json_text(score, true));
}

}  // namespace grader
