#include "plugin/token_checker.h"

#include <gmock/gmock.h>

#include "tests/support/host.h"
#include "tests/support/property.h"

namespace grader {
namespace {

CheckerResult compare(const std::string& answer, const std::string& output, const std::string& arguments = "",
                      Comparison rules = {}) {
  const support::Folder folder;
  return TokenChecker(rules).check(
      {{}, folder.write("answer", answer), folder.write("output", output), split_words(arguments)});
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

TEST(TokenChecker, ExactAndLinesAgreeWithComparingTexts) {
  support::expect_property([] {
    const auto text =
        rc::gen::resize(4, rc::gen::container<std::string>(rc::gen::element('a', ' ', '\t', '\n')));
    const std::string answer = *text;
    const std::string output = *text;
    const auto without_trailing_blanks = [](const std::string& whole) {
      Strings lines = split(whole.substr(0, whole.rfind('a') + 1), '\n');
      for (std::string& line : lines) line.resize(line.rfind('a') + 1);
      return lines;
    };
    RC_ASSERT(compare(answer, output, "space_change_sensitive").accepted == (answer == output));
    RC_ASSERT(compare(answer, output, "", {.spacing = Comparison::Spacing::lines}).accepted ==
              (without_trailing_blanks(answer) == without_trailing_blanks(output)));
  });
}

TEST(TokenChecker, ToleranceIsForDecimalNumbersAlone) {
  for (const char* output : {"1.1", "0.9", "+1.", ".1e1", "1E0"})
    EXPECT_TRUE(compare("1", output, "float_absolute_tolerance 0.1").accepted) << output;
  for (const char* output : {"1.1001", "nan", "inf", "0x1", "1x", "1e", "1e9999", "-", "1,0"})
    EXPECT_FALSE(compare("1", output, "float_tolerance 0.1").accepted) << output;
  EXPECT_TRUE(compare("1000 NaN", "1001 nan", "float_relative_tolerance 0.01 ignore_case").accepted);
  EXPECT_FALSE(compare("1000", "1001", "float_absolute_tolerance 0.01").accepted);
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
