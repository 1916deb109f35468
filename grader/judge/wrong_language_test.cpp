#include "judge/wrong_language.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/grade.h"
#include "tests/support/fake_judging.h"

namespace grader {

namespace {

using WrongLanguage = support::FakeJudging;

TEST_F(WrongLanguage, OtherCodeIsNamedAndATypoIsNot) {
  const auto said = [&](const std::string& language, const std::string& source) {
    return diagnose_language({language, {{"a", source}}}, registry).value_or(Diagnosis()).message;
  };
  const std::string python = "a, b = map(int, input().split())\nprint(a + b)\n";
  EXPECT_THAT(said("cpp17", python),
              testing::StartsWith("this looks like Python 3, but it was handed in as C++17"));
  EXPECT_THAT(said("python", support::kRightSum), testing::HasSubstr("like C11,"));
  EXPECT_THAT(said("c", "#include <iostream>\nusing namespace std;\nint main() { cout << 1; }"),
              testing::HasSubstr("like C++17,"));
  EXPECT_THAT(said("c", "class A { public static void main(String[] args) { System.out.printf(\"1\"); } }"),
              testing::HasSubstr("like Java,"));
  EXPECT_EQ(said("cpp17", support::kRightSum + "oops"), "");
  EXPECT_EQ(said("pypy", python + "oops("), "");
  EXPECT_EQ(said("c", "hello"), "");
}

}  // namespace

}  // namespace grader
