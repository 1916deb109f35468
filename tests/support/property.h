#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace support {

/// Checks a RapidCheck property on the same cases every time.
template <typename Property>
void expect_property(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 300;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace support
