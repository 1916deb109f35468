#include "io/shell_words.h"

#include <gtest/gtest.h>

#include "core/error.h"

namespace grader {
namespace {

TEST(ShellWords, QuoteAsAShellDoesAndExpandNothing) {
  const Strings words{"-n", "a b", "it's", "", "$(x) \"*\"", "c\\d"};
  EXPECT_EQ(shell_words(R"(-n a\ b "it's" '' "$(x) \"*\"" "c\d")"
                        "\n",
                        "1.args"),
            words);
  EXPECT_EQ(shell_words(shell_line(words), "1.args"), words);
  EXPECT_THROW(shell_words("'open", "1.args"), InputError);
}

}  // namespace
}  // namespace grader
