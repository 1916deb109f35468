#include "io/text.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/property.h"

namespace grader {
namespace {

TEST(Text, AnyBytesBecomeSafeText) {
  support::expect_property([](const std::string& bytes) {
    for (const std::string& text : {printable(bytes), excerpt(bytes, 9), last_lines(bytes)}) {
      RC_ASSERT(is_utf8(text));
      RC_ASSERT(std::ranges::none_of(
          text, [](char byte) { return byte >= 0 && byte < ' ' && byte != '\n' && byte != '\t'; }));
      RC_ASSERT(printable(text) == text);
    }
  });
}

TEST(Text, HangulSurvives) {
  EXPECT_EQ(excerpt("가나다", 7), "가나...");
  EXPECT_EQ(composed("\u1100\u1161"), "가");
  EXPECT_EQ(plain_text("\x8c\x63\r\n", "CP949"), "똠\n") << "a syllable that only Microsoft's code page has";
  EXPECT_EQ(plain_text("가", "CP949"), "가");
}

}  // namespace
}  // namespace grader
