#include "problem/formats/icpc.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "core/problem.h"
#include "core/units.h"
#include "io/calendar.h"
#include "io/json.h"
#include "prepare/samples.h"
#include "problem/descriptor.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

class IcpcFormat : public FakeJudging {
 protected:
  IcpcFormat() { become_package(); }
};

TEST_F(IcpcFormat, LegacyGroupsAggregateAsTheirFlagsSay) {
  describe("type: scoring");
  for (const std::string group : {"a", "b", "c", "d"}) {
    add_secret_test(group + "/1", 1, 1);
    add_secret_test(group + "/2", group == "a" ? 2 : 10, 1);
    add_secret_test(group + "/3", 3, 1);
  }
  add_files({{"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"},
             {"data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"},
             {"data/secret/a/testdata.yaml", "accept_score: 1000\ngrader_flags: min"},
             {"data/secret/b/testdata.yaml", "accept_score: 100\ngrader_flags: sum\non_reject: break"},
             {"data/secret/c/testdata.yaml", "accept_score: 30\ngrader_flags: avg"},
             {"data/secret/d/testdata.yaml", "accept_score: 5\nreject_score: 1\ngrader_flags: min"}});
  for (const bool run_all : {false, true}) {
    const Json grade = grade_json("a.c", kWrongSum, {.run_all = run_all});
    EXPECT_EQ(grade["score"], 1000 + 100 + 20 + 1);
    EXPECT_EQ(grade["max_score"], 1000 + 300 + 30 + 5);
  }
}

TEST_F(IcpcFormat, SamplesAreShownAsThePackageAsksAndWhereTheStatementDoes) {
  describe("problem_format_version: 2025-09-draft\nname: Sum\nembargo_until: 2031-01-02");
  add_secret_test("1", 1, 1);
  add_files({{"data/sample/1.out", "three\n"},
             {"data/sample/2.in", "2 2\n"},
             {"data/sample/2.ans", "4\n"},
             {"data/sample/2.interaction", "<2 2\n>4\n"}});
  EXPECT_EQ(format_utc(descriptor().embargo.value()), "2031-01-02T00:00:00Z");
  const Problem problem = snapshot();
  const std::vector<Sample> samples = samples_of(descriptor(), problem, kKiB);
  Statement statement{.markdown = "A{{nextsample}}B{{remainingsamples}}C"};
  EXPECT_EQ(place_samples(statement, samples), 2);
  EXPECT_THAT(statement.markdown, testing::MatchesRegex("A.*1 2.*three.*B.*<2 2.*>4.*C"));
}

TEST_F(IcpcFormat, APackageWithoutTestsSaysSo) {
  describe("problem_format_version: 2025-09\nname: Sum");
  fs::remove_all(home / "sum/data");
  expect_invalid("has no tests");
}

TEST_F(IcpcFormat, WhatIsNotSupportedIsRefusedByName) {
  for (const auto& [yaml, name] : {std::pair{"type: essay", "'essay' is not supported"},
                                   {"problem_format_version: 2031-01", "'2031-01' is not supported"},
                                   {"grading: {objective: least}", "objective"},
                                   {"validator_flags: fuzzy", "'fuzzy'"},
                                   {"validation: custom", "needs an output validator"},
                                   {"libraries: gmp", "libraries: unknown key"}}) {
    describe(yaml);
    expect_invalid(name);
  }
  describe("type: scoring");
  add_files({{"data/testdata.yaml", "grading: custom"}});
  expect_invalid("needs one program in graders/");
}

TEST_F(IcpcFormat, TheDefaultValidatorTakesFlagsFromTheProblemTheGroupAndTheCase) {
  add_secret_test("9", 2, 2);
  add_secret_test("10", 5, 5);
  const std::string nearly = fake_program([](FakeRun& run) {
    const auto [a, b] = two_numbers(run);
    run.output = std::to_string(a + b + (a > 1 ? 0.01 : 0));
  });
  EXPECT_EQ(grade_json("a.c", kRightSum)["tests"][1]["name"], "secret/10")
      << "the order is that of the bytes";
  add_files({{"data/secret/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.1"},
             {"data/sample/1.ans", "3.000000"}});
  EXPECT_EQ(grade_json("a.c", nearly)["score"], 100);
  add_files({{"data/secret/9.yaml", "output_validator_args: [float_tolerance, 1e-9]"}});
  EXPECT_EQ(verdicts_of(grade_json("a.c", nearly)), "AC AC WA");

  add_files({{"data/sample/1.ans", "Yes\n"}});
  const std::string shouts = printing("YES");
  EXPECT_EQ(grade_json("a.c", shouts)["tests"][0]["verdict"], "AC");
  describe("validator_flags: case_sensitive");
  EXPECT_EQ(verdicts_of(grade_json("a.c", shouts)), "WA SKIP SKIP");
}

}  // namespace
}  // namespace grader
