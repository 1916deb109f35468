// A sign-in that leaves for another site, and comes back.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "io/json.h"
#include "server/call.h"
#include "server/http.h"

namespace grader {

inline constexpr std::chrono::minutes kTimeToSignIn(10);

Response redirect_to(const std::string& url);

/// Sends the browser to an authorization endpoint with those parameters, a nonce, and a state that a cookie
/// ties to it. `memo` comes back from `finish_redirect`, with the nonce added.
Response start_redirect(const Call& call, const std::string& purpose, const std::string& endpoint,
                        std::vector<std::pair<std::string, std::string>> parameters, Json memo);

/// For the first request alone that brings the state. Throws a 401.
Json finish_redirect(const Call& call, const std::string& purpose);
/// Throws a 401 unless the browser is the one that left with this state.
void require_same_browser(const Call& call);

}  // namespace grader
