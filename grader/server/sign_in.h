#pragma once

#include <string>

#include "server/http.h"
#include "store/store.h"
#include "store/users.h"

namespace grader {

/// The user whose token is in the Authorization header, or else whose session is in the cookie. Throws
/// HttpError.
User authenticate(Store& store, const Request& request);

/// Starts a session for a browser, so that the token need not be kept there. Returns the Set-Cookie header's
/// value.
std::string sign_in(Store& store, const User& user, const Request& request);
/// Ends the request's session, and returns the same.
std::string sign_out(Store& store, const Request& request);

}  // namespace grader
