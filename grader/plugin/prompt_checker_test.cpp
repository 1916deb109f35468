#include "plugin/prompt_checker.h"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(Prompts, AnyWordingAroundTheRightValuesPasses) {
  for (const char* output :
       {"7", "Enter 2 numbers: The sum is 7.", "Number 1: Number 2: 3 + 4 = 7\nBye!", "a? b? sum=7.0"})
    EXPECT_EQ(fault_among_prompts("3 4", "7\n", output, {}), "") << output;
  EXPECT_EQ(fault_among_prompts("3 4", "Give two: Sum: 7 Product: 12\n", "sum 7\nproduct 12\n", {}), "");
  EXPECT_EQ(fault_among_prompts("7", "prime\n", "Your number? prime!\n", {}), "");
}

TEST(Prompts, GuessesAndEchoesDoNot) {
  for (const char* output : {"", "8", "6 7 8", "5 6 7", "The sum is -7", "sum 17", "try 7: 12", "7.5"})
    EXPECT_NE(fault_among_prompts("3 4", "7\n", output, {}), "") << output;
  EXPECT_NE(fault_among_prompts("2 0", "2\n", "Number 1: Number 2: 2 + 0 = 0", {}), "");
  EXPECT_NE(fault_among_prompts("Hi Bo", "Text: Kl Er\n", "Text: kl er\n", {}), "");
  EXPECT_NE(fault_among_prompts("7", "prime\n", "Number: not prime\n", {}), "");
}

}  // namespace
}  // namespace grader
