#include "plugin/token_checker.h"

#include "core/strings.h"
#include "tests/support/host.h"
#include "tests/support/property.h"

namespace grader {
namespace {

CheckResult compare(const std::string& answer, const std::string& output) {
  const support::Folder folder;
  return TokenChecker().check({{}, folder.write("answer", answer), folder.write("output", output)});
}

TEST(TokenChecker, AgreesWithComparingWordLists) {
  support::expect_property([] {
    const auto text =
        rc::gen::resize(6, rc::gen::container<std::string>(rc::gen::element('a', '\xff', ' ', '\n', '\r')));
    const std::string answer = *text;
    const std::string output = *text;
    RC_ASSERT(compare(answer, output).accepted == (split_words(answer) == split_words(output)));
  });
}

TEST(TokenChecker, NamesTheFirstDifference) {
  EXPECT_EQ(compare("1 2\n34\n", "1 2\r\n\r\n345").message, "line 3: expected '34', found '345'");
  EXPECT_EQ(compare("YES", "yes").message, "line 1: expected 'YES', found 'yes'");
  EXPECT_EQ(compare("1\n2", "1").message, "line 2: expected '2', but the output ended");
  EXPECT_EQ(compare("1", " ").message, "line 1: expected '1', but nothing was printed");
  EXPECT_EQ(compare("1", std::string("1\n\0", 3)).message,
            "line 2: expected the end of the output, found '\\x00'");
}

TEST(TokenChecker, ShowsOnlyTheDifferingPartOfALongToken) {
  const std::string filler(100'000, '0');
  EXPECT_TRUE(compare(filler, filler).accepted);
  const std::string message = compare(filler + "1" + filler, filler + "2" + filler).message;
  EXPECT_TRUE(contains(message, "010") && contains(message, "020") && message.size() < 250) << message;
}

}  // namespace
}  // namespace grader
