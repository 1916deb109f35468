#include <gmock/gmock.h>

#include <map>
#include <string>

#include "core/strings.h"
#include "io/files.h"
#include "problem/calls/call_script.h"
#include "problem/calls/call_value.h"
#include "problem/calls/driver_protocol.h"
#include "problem/calls/interface.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

Interface interface_from(const Strings& texts) {
  Interface interface;
  for (const std::string& text : texts) interface.signatures.push_back(parse_signature(text));
  return interface;
}

CallValue written_value(const std::string& text) {
  return parse_answers(text, "1.ans", {{CallStep()}}).at(0);
}

TEST(CallValues, AreEqualAsInPython) {
  for (const auto& [expected, actual] : {std::pair{"1", "1.0"},
                                         {"true", "1"},
                                         {"null", "None"},
                                         {"{1, 2, 2}", "{2, 1}"},
                                         {"{'a': [1], 2: ()}", "{2: (), \"a\": [1,]}"},
                                         {"0.3", "0.30000004"},
                                         {"(1)", "+1"},
                                         {"'\\u00e9\\ud83d\\ude00'", "'é😀'"},
                                         {"float('inf')", "inf"},
                                         {"set()", "set([])"}})
    EXPECT_TRUE(same_value(written_value(expected), written_value(actual), {})) << expected;
  for (const auto& [expected, actual] : {std::pair{"[1]", "(1,)"},
                                         {"1", "'1'"},
                                         {"0.3", "0.31"},
                                         {"1000000", "1000000.4"},
                                         {"{}", "set()"},
                                         {"100000000000000000000", "100000000000000000001"},
                                         {"[1, 2]", "[2, 1]"},
                                         {"0", "None"}})
    EXPECT_FALSE(same_value(written_value(expected), written_value(actual), {})) << expected;
}

TEST(CallValues, ReadTheSameOncePrintedOrSentToADriver) {
  const std::string text = R"([1, -2.5, 1e+100, "it's", 'a\n\x00\\', (None,), {'k': {1, 2}}, set(), True])";
  EXPECT_EQ(python_text(written_value(text)), text);
  const std::string request = request_for({{{.expression = written_value(text)}}});
  EXPECT_EQ(python_text(parse_replies("noise\n\x1e" + request.substr(std::strlen("=1: "))).at(0)), text);
}

TEST(CallValues, AMalformedReplyIsNoReply) {
  std::string deep = "\x1e";
  for (int i = 0; i < 100'000; ++i) deep += "l1: ";
  for (const std::string& reply :
       Strings{"\x1ei0:x", "\x1el2: i0:1", "\036d1: i0:1", "\x1e!0:E", "\x1ev0:x", "\x1el99999999999:", deep})
    EXPECT_THAT(parse_replies(reply), testing::IsEmpty());
}

TEST(CallScripts, AMistakeHasItsFileLineAndCause) {
  const Interface interface =
      interface_from({"search(x: int, seq: list[int]) -> int", "Stack.Stack()", "Stack.pop() -> int"});
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"# first\nserach(1, [])",
            "1.in:2: the interface has no function 'serach'; did you mean 'search'?"},
           {"search(1)", "takes 2 arguments, not 1"},
           {"search(1, ['a'])", "seq of search is list[int], which ['a'] is not"},
           {"search(1, [2\n", "expected ',' or ']'"},
           {"search(1, xs)", "nothing was assigned to 'xs'"},
           {"search(“1”, [])", "use straight quotes"},
           {"s = Stack()\ns.pip()", "1.in:2: the interface has no method 'pip'"},
           {"s = Stack()", "no call whose value is compared"},
           {"search(1, " + std::string(5000, '['), "nested more than 64 deep"}})
    EXPECT_THAT(refusal_of([&, &calls = text] { parse_calls(calls, "1.in", interface); }),
                HasSubstr(message));
  const CallScript script = parse_calls("s = Stack()\ns.pop()\nsearch(x=1,\n seq=(2, 3))", "1.in", interface);
  EXPECT_EQ(parse_answers("raises IndexError\n0", "1.ans", script).at(1).text, "IndexError");
  EXPECT_THAT(refusal_of([&] { parse_answers("1\n'a'", "1.ans", script); }), HasSubstr("1.ans:2: "));
  EXPECT_THAT(refusal_of([&] { parse_answers("1\n2\n3", "1.ans", script); }),
              HasSubstr("more values than calls"));
}

using CallProblems = FakeJudging;

TEST_F(CallProblems, TheInterfaceDecidesTheLanguagesAndTheirStarterCode) {
  fs::remove_all(home / "sum/testdata");
  add_files({{"testdata/1.in", "f([1])"}, {"testdata/1.ans", "5000000000"}});
  describe("interface: ['f(xs)']");
  EXPECT_EQ(join(descriptor().task.hand_in.languages, " "), "javascript pypy python");
  describe("interface: ['f(xs: set[int]) -> int | None']");
  EXPECT_THAT(descriptor().starter.at("java")[0].text, HasSubstr("Long f(Set<Long> xs)"));
  EXPECT_FALSE(descriptor().starter.contains("c"));
  EXPECT_THAT(grade_json("a.c", kRightSum)["compile_log"].dump(), HasSubstr("this problem takes only cpp14"));
  describe("interface:\n- 'f(xs: list[int]) -> int'\n- 'g(x: integer)'");
  expect_invalid("problem.yaml:3: interface[2]: unknown type 'integer'");
  describe("interface:\n- f(x: int) -> int");
  expect_invalid("put the signature in quotes");
}

}  // namespace
}  // namespace grader
