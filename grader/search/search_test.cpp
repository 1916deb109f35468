
#include <gmock/gmock.h>

#include <cstdint>
#include <string>

#include "core/error.h"
#include "core/strings.h"
#include "problem/input/input_format.h"
#include "search/random.h"
#include "search/records.h"
#include "search/shrinks.h"
#include "tests/support/property.h"

namespace grader {
namespace {

const Strings kFormats{
    "n: 1..50, m: 1..50\nmap: grid n by m of \".#\"\nx: 1..n, y: 1..m",
    "n: 0..100, k: -10^18..10^18\na: array n of -1e9..1e9 sorted\np: array n of 1..n distinct",
    R"(t: 1..5  # cases
repeat t:
  n: 2..30, m: 0..min(n*(n-1)/2, 40)
  repeat m:
    u: 1..n, v: 1..n, kind: one of "road" 'rail'
  s: string 1..20 of "a-z")",
    "n: 1..9\ncosts: grid n by n+1 of 0..99\nrest: array 1..5 of 7..7",
    R"(repeat 0..9 until "end now":
  either:
    "add", x: -1.50..9.00, n: 0..3
      repeat n descending by a distinct a:
        a: 1..99, b: 1..3 except 2
    "say", s: text 1..9 of "a-c" '"é'
empty line
first: 1..9, repeat 0..4 (op: one of "+" "-", v: 0.0..9.9 padded)
optional final newline)"};

std::string complaint_about(const std::string& format, const std::string& input = "") {
  try {
    read_input(parse_input_format(format), input);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(InputFormat, WhatIsDrawnVariedOrShrunkFollowsIt) {
  support::expect_property([] {
    const InputFormat format = parse_input_format(*rc::gen::elementOf(kFormats));
    Random random(*rc::gen::arbitrary<std::uint64_t>(), 0);
    Record record = random_record(format, random, *rc::gen::inRange(1, 6));
    if (random.percent(50)) vary(format, record, random);
    const std::string input = write_input(format, record);
    RC_ASSERT(write_input(format, read_input(format, input)) == input);
    const Shrinks shrinks = shrinks_by_format(format, input);
    if (!shrinks.cuts.empty())
      RC_ASSERT(cells_in(read_input(format, shrinks.cuts[random.index_below(shrinks.cuts.size())]())) <=
                cells_in(record));
    if (!shrinks.simplifications.empty())
      read_input(format, shrinks.simplifications[random.index_below(shrinks.simplifications.size())]());
  });
}

TEST(InputFormat, TreesOfAnySizeAreDrawnAndCheckedAsSuch) {
  const std::string tree = "n: 1..100000\nrepeat n-1 connected:\n  u: 1..n, v: 1..n, w: 1..9";
  support::expect_property([&] {
    const InputFormat format = parse_input_format(tree);
    Random random(*rc::gen::arbitrary<std::uint64_t>(), 0);
    RC_ASSERT(
        complaint_about(tree, write_input(format, random_record(format, random, *rc::gen::inRange(1, 60))))
            .empty());
  });
  EXPECT_EQ(complaint_about(tree, "4\n1 2 1\n2 3 1\n3 1 1\n"),
            "line 5: the edges above do not connect all the vertices");
}

TEST(InputFormat, ADamagedDescriptionIsReadOrRefusedWithItsLine) {
  support::expect_property([] {
    std::string text = *rc::gen::elementOf(kFormats);
    const auto at = *rc::gen::inRange<std::size_t>(0, text.size());
    text.replace(at, *rc::gen::inRange(0, 4),
                 *rc::gen::element("", "(", "\n", " ", "^", "\"", ":", "99999999999999999999", "\xff", "-"));
    const std::string complaint = complaint_about(text);
    RC_ASSERT(complaint.empty() || complaint.starts_with("line "));
  });
}

TEST(InputFormat, MistakesAreNamed) {
  EXPECT_EQ(complaint_about("n: 1..9\na: array m of 1..9"),
            "line 2 of the description: expected a number, or the name of an earlier integer, found 'm'");
  EXPECT_EQ(complaint_about("n: 1..9\nrepeat n:\nx: 1..9"),
            "line 2 of the description: indent the lines that are repeated");
  EXPECT_EQ(complaint_about("x: -2^2..7-2-1", "5"), "line 1: x: expected an integer from -4 to 4, found '5'");
  EXPECT_EQ(complaint_about(kFormats[0], "2 2\n..\n.\n1 1"), "line 3: map has 1 letters; expected 2");
  EXPECT_EQ(complaint_about(kFormats[0], "1 1\n.\n1 1\n\n9"), "line 4: expected the end of the input");
  EXPECT_EQ(complaint_about(kFormats[1], "2 0\n1 2\n2 2"), "line 3: p has a value twice");
  EXPECT_EQ(complaint_about(kFormats[1], "0 0\n\n\n"), "");
}

TEST(InputFormat, RealsSentinelsAndCommandsAreChecked) {
  EXPECT_EQ(complaint_about("x: 0..1.5", "0.25"),
            "line 1: x: expected a number with at most 1 decimal from 0 to 1.5, found '0.25'");
  EXPECT_EQ(complaint_about("a: array 1..3 of 1..9 until \"0\"", "4 5"), "line 1: expected '0', found ''");
  EXPECT_EQ(complaint_about("repeat 1..9 sorted by a:\n  a: 1..9", "2\n1\n"), "line 3: a is not sorted");
  EXPECT_EQ(complaint_about("either:\n  \"a\"\n  \"b\", n: 1", "c"),
            "line 1: the command: expected one of a b, found 'c'");
  EXPECT_EQ(complaint_about("either:\n  n: 1..9"),
            "line 2 of the description: expected a command in quotes, as in \"add\", x: 1..9, found 'n'");
}

TEST(Records, TheSimplestComeFirst) {
  const InputFormat format = parse_input_format("n: 1..99, k: -9..9\na: array n of -9..9");
  EXPECT_EQ(write_input(format, simplest_record(format, 0)), "1 0\n0\n");
  EXPECT_EQ(write_input(format, simplest_record(format, 1)), "2 0\n0 0\n");
}

TEST(Shrinks, PositionsCloseUpWhenARowGoes) {
  const InputFormat format = parse_input_format(kFormats[0]);
  Strings inputs;
  for (const LazyInput& cut : shrinks_by_format(format, "3 1\n#\n.\n#\n2 1\n").cuts) inputs.push_back(cut());
  EXPECT_TRUE(contains(inputs, "2 1\n.\n#\n1 1\n"));
}

}  // namespace
}  // namespace grader
