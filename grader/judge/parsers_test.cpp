#include <gmock/gmock.h>

#include <cmath>
#include <optional>
#include <string>

#include "build/leading_headers.h"
#include "core/strings.h"
#include "io/text.h"
#include "judge/tasks/checker_reply.h"
#include "language/language.h"
#include "plugin/checker.h"
#include "tests/support/property.h"

namespace grader {
namespace {

TEST(CheckerReplies, AnyReplyIsAVerdictOrRefused) {
  support::expect_property([] {
    const auto piece = rc::gen::element<std::string>("points ", "partially correct (", ")", "0.5", "nan",
                                                     "1e999", "-", " ", "\n", "\x1b", "\xff");
    const std::string text = join(*rc::gen::resize(4, rc::gen::container<Strings>(piece)), "");
    const int status = *rc::gen::element(0, 1, 2, 3, 7, 42, 43, 139);
    const bool testlib = *rc::gen::arbitrary<bool>();
    std::optional<CheckerResult> result;
    try {
      result = testlib ? read_testlib_reply(status, text)
                       : read_kattis_reply(status, {.judgemessage = text, .score = text});
    } catch (const std::invalid_argument& error) {
      RC_ASSERT(printable(error.what()) == error.what());
    }
    if (!result) return;
    RC_ASSERT(!result->accepted || status == (testlib ? 0 : 42));
    RC_ASSERT(printable(result->message) == result->message);
    RC_ASSERT(!result->score || std::isfinite(result->score->value));
  });
}

TEST(LeadingHeaders, EndAtAnythingThatCouldChangeTheirMeaning) {
  const Language cpp{.shortcuts = {.header_line = {"#include <", ">"}, .whole_library = {"bits/stdc++.h"}},
                     .syntax = {.line_comment = "//", .block_comment = {"/*", "*/"}, .quotes = {"\""}}};
  for (const auto& [source, expected] :
       {std::pair{"/* me */\n#include<a> // x\n\n  # include <b/c.h>\nint x;\n#include <d>\n", "a b/c.h"},
        {"#include <a>\n#include <bits/stdc++.h>\n#include <b>\n", "a bits/stdc++.h"},
        {"#define NDEBUG\n#include <a>\n", ""},
        {"#include <a>\n#include \"own.h\"\n#include <b>\n", "a"},
        {"// \\\n#include <a>\n", ""},
        {"#include < a>\n", ""},
        {"#include <../a>\n", ""},
        {"/*\n#include <a>\n*/\n", ""}}) {
    EXPECT_EQ(join(leading_headers(source, cpp), " "), expected) << source;
  }
}

}  // namespace
}  // namespace grader
