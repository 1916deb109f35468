#include "search/call_inputs.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <set>
#include <string>

#include "core/strings.h"
#include "problem/calls/interface.h"
#include "search/input_source.h"
#include "search/random.h"
#include "search/shrinks.h"
#include "tests/support/property.h"

namespace grader {

namespace {

std::unique_ptr<InputSource> calls_like(const Strings& signatures, const Strings& tests) {
  Interface interface;
  for (const std::string& signature : signatures) interface.signatures.push_back(parse_signature(signature));
  return inferred_calls(interface, tests);
}

Strings allowed_cuts(const InputSource& source, const std::string& input) {
  Strings cuts;
  for (const LazyInput& cut : source.shrinks_of(input).cuts) {
    if (source.allows(cut())) cuts.push_back(cut());
  }
  return cuts;
}

TEST(CallInputs, WhatTheTestsAlwaysHaveIsKept) {
  const auto top = calls_like({"top(xs, k)"}, {"top([1, 4, 9], 3)", "top([2, 2], 0)", "top([], 0)"});
  EXPECT_TRUE(top->allows("top([3, 3], 1)"));
  for (const char* call :
       {"top([4, 1], 1)", "top([1], 2)", "top([1, 10], 1)", "top((1, 2), 1)", "top([1.5], 1)"})
    EXPECT_FALSE(top->allows(call)) << call;

  const auto ages = calls_like({"f(people)"}, {"f([('M', 30), ('F', 18), ('M', 23)])", "f([('F', 19)])"});
  EXPECT_TRUE(ages->allows("f([('M', 20), ('M', 21)])"));
  for (const char* call : {"f([('M', 20), ('F', 20)])", "f([('X', 20)])", "f([('M',)])", "f([])"})
    EXPECT_FALSE(ages->allows(call)) << call;
}

TEST(CallInputs, EveryDrawIsAllowedAndTheyDiffer) {
  const auto source =
      calls_like({"f(d, s, x)"}, {"f({'ab': [1, 2], 'c': []}, {3, 8}, 0.25)", "f({}, {1}, None)"});
  std::set<std::string> drawn;
  for (int seed = 0; seed < 100; ++seed) {
    Random random(1, seed);
    const std::string input = *drawn.insert(source->draw(random, 3)).first;
    EXPECT_TRUE(input.empty() || source->allows(input)) << input;
  }
  EXPECT_GT(drawn.size(), 20);
}

TEST(CallInputs, StepsAndArgumentsAreCutButNoObjectGoesUndefined) {
  const std::string test = "s = Stack()\ns.push([1, 2])\ns.push([])\ns.pop()\n";
  const Strings cuts =
      allowed_cuts(*calls_like({"Stack.Stack()", "Stack.push(x)", "Stack.pop()"}, {test}), test);
  EXPECT_THAT(cuts, testing::IsSupersetOf(
                        {"s = Stack()\ns.pop()\n", "s = Stack()\ns.push([2])\ns.push([])\ns.pop()\n"}));
  EXPECT_THAT(cuts, testing::Each(testing::StartsWith("s = Stack()\n")));
}

}  // namespace

}  // namespace grader
