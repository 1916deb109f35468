// The sign-in rate limits how often one address may ask for what anybody may ask for, since each such request
// costs a password's hash, a row in the store or a call to a provider.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "server/http.h"

namespace grader {

/// Thread-safe.
class SignInRate {
 public:
  /// Enough for a lecture hall behind one address.
  static constexpr int kBurst = 300;
  static constexpr std::chrono::milliseconds kInterval{200};

  /// Throws a 429 if the request's sender has made too many.
  void count(const Request& request);

 private:
  std::mutex mutex_;
  /// When each address will have its whole burst again.
  std::map<std::string, std::chrono::steady_clock::time_point> rested_at_;
};

}  // namespace grader
