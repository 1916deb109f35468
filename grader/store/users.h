#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/units.h"
#include "store/store.h"

namespace grader {

struct User {
  std::int64_t id = 0;
  std::string name;
  std::string full_name;
  bool staff = false;
  bool revoked = false;
};

// A token, like the secret of a session, is 256 random bits, and only its hash is stored.

/// Adds all the users or none, and returns their tokens; an empty one for a name that is taken.
/// Throws InputError for a name that could not be a folder's.
Strings add_users(Store& store, const std::vector<User>& users);
/// Ends the user's token and sessions, and returns a new one if `reissue`. Throws InputError for an unknown
/// name.
std::string revoke_token(Store& store, const std::string& name, bool reissue);
std::optional<User> user_with_token(Store& store, const std::string& token);
std::vector<User> list_users(Store& store);

/// Returns its secret. A user's oldest sessions end beyond the hundredth.
std::string start_session(Store& store, const User& user, Milliseconds lifetime);
std::optional<User> user_in_session(Store& store, const std::string& secret);
void end_session(Store& store, const std::string& secret);

}  // namespace grader
