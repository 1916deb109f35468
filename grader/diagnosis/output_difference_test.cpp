#include "diagnosis/output_difference.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <tuple>
#include <vector>

#include "diagnosis/dialogue.h"

namespace grader {

namespace {

TEST(OutputDifference, SlightOnesAreToldFromTheRest) {
  using enum Difference;
  for (const auto& [expected, actual, difference] :
       std::vector<std::tuple<std::string, std::string, Difference>>{
           {"3\n", "3", final_newline},
           {"n: Enter m: 5\n", "n:Enter m: 5\n", spacing},
           {"1 2\n", "1\n2\n", spacing},
           {"Yes, É\n", "YES, é\n", letter_case},
           {"mean 2.67\n", "mean 2.66\n", rounding},
           {"2.50\n", "2.500000\n", rounding},
           {"2.67\n", "2.65\n", substance},
           {"3\n", "2\n", substance},
           {"3.0\n", "2\n", substance},
           {"3\n", "\n", substance}})
    EXPECT_EQ(difference_between(expected, actual), difference) << expected << " and " << actual;
}

TEST(OutputDifference, TheDiffShowsBlanksAndNoControlCharacters) {
  EXPECT_EQ(visible_diff("a\n1 2\n", "a\n1\t2 "), "line 2 expected: 1·2↵\n       printed:  1→2·\n");
  EXPECT_THAT(visible_diff("a\n", "\x1b[2J"), testing::HasSubstr("\\x1b[2J"));
}

TEST(Dialogue, EachLineIsTypedWhereTheProgramWaitsForIt) {
  const Dialogue dialogue("1\n2", "Hi\nA? Got 1\nB? Sum: 3\n", [](const std::string& input) {
    return input.empty() ? "Hi\nA? " : "Hi\nA? Got 1\nB? Bye";
  });
  EXPECT_EQ(dialogue.text(), "Hi\nA? 1\nGot 1\nB? 2\nSum: 3\n");
  EXPECT_EQ(dialogue.without_prompts(), "Hi\nGot 1\nSum: 3\n");
  EXPECT_EQ(Dialogue("1\n", "Sum: 1\n", [](const std::string&) { return ""; }).text(), "");
}

}  // namespace

}  // namespace grader
