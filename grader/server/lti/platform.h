// What launches and the services of LTI 1.3 share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/json.h"
#include "server/sign_in_settings.h"
#include "store/lti_links.h"
#include "store/store.h"

namespace grader {

/// The daemon's private key, with which it signs for platforms.
std::string tool_key(Store& store);

/// Under what name a platform's identities are stored. It may also be an OpenID provider, with other
/// subjects.
inline std::string identity_issuer(const LtiPlatform& platform) {
  return "lti " + platform.issuer;
}

/// The user's name for one that a platform has sent. Empty if the platform had none, and sent a variable's
/// own name, such as $Person.sourcedId.
std::string user_name_from(Store& store, const std::string& sent);

/// Whether any of the roles is a learner's in the context. Platforms give them in full or by their last word.
bool is_learner(const Json& roles);
/// The same for an instructor's, an assistant's among them.
bool is_instructor(const Json& roles);

/// The tag by which a column of a platform's gradebook is known as an assignment's.
inline std::string resource_id_of(const std::string& course, const std::string& assignment) {
  return course + "/" + assignment;
}

/// Calls a platform's services, with access tokens that it gets as needed. For one thread. Throws
/// OutsideFailure.
class PlatformServices {
 public:
  PlatformServices(const LtiPlatform& platform, Store& store) : platform_(platform), store_(store) {}

  /// Of Names and Role Provisioning Services, from all pages.
  std::vector<Json> members(const std::string& url);
  /// Of Assignment and Grade Services.
  std::vector<Json> line_items(const std::string& url);
  void post_score(const std::string& line_item, const Json& score);

 private:
  std::string authorization_for(const std::string& scope);
  /// `list` is the member of each page that holds the items; empty if the page is a list itself.
  std::vector<Json> all_pages(std::string url, const std::string& scope, const std::string& type,
                              const std::string& list);

  const LtiPlatform& platform_;
  Store& store_;
  std::map<std::string, std::string> tokens_;
};

}  // namespace grader
