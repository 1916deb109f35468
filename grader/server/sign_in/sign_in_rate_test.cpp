#include "server/sign_in/sign_in_rate.h"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(SignInRate, EachAddressHasABurstThatComesBackWithTime) {
  SignInRate rate;
  Request request{.headers = {{"x-forwarded-for", "forged, 192.0.2.1"}},
                  .address = "127.0.0.1",
                  .is_from_this_machine = true};
  for (int i = 0; i < SignInRate::kBurst; ++i) rate.count(request);
  EXPECT_THROW(rate.count(request), HttpError);
  EXPECT_THROW(rate.count({.headers = {{"x-forwarded-for", "192.0.2.2"}},
                           .received = request.received,
                           .address = "192.0.2.1"}),
               HttpError)
      << "only a proxy on this machine is believed";
  EXPECT_NO_THROW(rate.count({.received = request.received, .address = "192.0.2.2"}));
  request.received += SignInRate::kInterval;
  EXPECT_NO_THROW(rate.count(request));
  EXPECT_THROW(rate.count(request), HttpError);
}

}  // namespace
}  // namespace grader
