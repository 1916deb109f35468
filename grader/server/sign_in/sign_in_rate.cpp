#include "server/sign_in/sign_in_rate.h"

#include "core/strings.h"

namespace grader {

namespace {

/// Only a proxy on this machine is believed. It puts the address that it saw last.
std::string sender_of(const Request& request) {
  const std::string forwarded = request.header("x-forwarded-for");
  if (!request.is_from_this_machine || forwarded.empty()) return request.address;
  return std::string(trim(split(forwarded, ',').back()));
}

}  // namespace

void SignInRate::count(const Request& request) {
  const std::lock_guard lock(mutex_);
  std::erase_if(rested_at_, [&](const auto& each) { return each.second <= request.received; });
  auto& rested_at = rested_at_.try_emplace(sender_of(request), request.received).first->second;
  if (rested_at - request.received >= kBurst * kInterval)
    throw HttpError(429, "too many sign-ins from this address; try again in a few seconds");
  rested_at += kInterval;
}

}  // namespace grader
