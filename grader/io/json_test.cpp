#include "io/json.h"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(ParseJson, RefusesWhatWouldTakeQuadraticTime) {
  Json wide = Json::object();
  while (wide.size() < kMaxJsonKeys) wide[std::to_string(wide.size())] = 0;
  EXPECT_EQ(parse_json(wide.dump()), wide);
  wide["one more"] = 0;
  EXPECT_THROW(parse_json(wide.dump()), std::invalid_argument);
  EXPECT_EQ(parse_json(wide.dump(), kMaxKeysOfATeachersJson), wide);
  EXPECT_THROW(parse_json(std::string(100, '[') + std::string(100, ']')), std::invalid_argument);
}

}  // namespace
}  // namespace grader
