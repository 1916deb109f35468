#include "judge/reference_time.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "core/grade.h"
#include "core/problem.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/json.h"
#include "judge/judge.h"
#include "tests/support/fake_judging.h"

namespace grader {

namespace {

namespace {

using namespace support;
using namespace std::chrono_literals;

class RelativeLimit : public FakeJudging {
 protected:
  RelativeLimit() {
    add_files({{"reference.c", taking(150ms)}});
    describe("reference: reference.c\nlimits: {time: {reference: 10x, at_least: 1s}}");
  }

  /// A right program that takes this long on a machine of `slowness` 1.
  std::string taking(Milliseconds time) {
    return fake_program([this, time](FakeRun& run) {
      print_sum(run);
      run.result.cpu_time = slowness * time;
      if (run.result.cpu_time > run.command.limits.cpu_time) run.result.ending = sandbox::Ending::cpu_limit;
    });
  }

  /// The limit that a newly started grader finds, if the reference's runs take these times, and then the
  /// last.
  Milliseconds limit_at(std::chrono::minutes time, std::vector<Milliseconds> times) {
    const Problem problem = snapshot();
    runs = 0;
    ReferenceTime reference(problem, "key", state.results,
                            [&](const TestCase&) { return times[std::min(runs++, times.size() - 1)]; });
    return reference.limit(10min, ReferenceTime::Clock::time_point(time));
  }

  int slowness = 1;
  std::size_t runs = 0;
};

TEST_F(RelativeLimit, VerdictsAreTheSameOnASlowerMachineAndGradesRecordTheLimit) {
  for (const int each : {1, 4}) {
    slowness = each;
    fs::remove_all(state.path / "results");
    fs::create_directory(state.path / "results");
    const Json right = grade_json("a.c", taking(1400ms));
    EXPECT_EQ(right["verdict"], "AC");
    EXPECT_EQ(right["time_limit_ms"], 1500 * each);
    EXPECT_EQ(grade_json("a.c", taking(1600ms))["verdict"], "TLE");
  }
}

TEST_F(RelativeLimit, ATimeOutOnAMachineThatHasJustSlowedDownIsJudgedAgain) {
  const Judge judge(snapshot(), tools);
  EXPECT_EQ(judge.limits().time, 1500ms);
  slowness = 4;
  const Grade grade = judge.grade({"c", {{"a.c", taking(1400ms)}}}, {}).grade;
  EXPECT_EQ(grade.verdict, Verdict::accepted);
  EXPECT_EQ(grade.time_limit_ms, 6000);
}

TEST_F(RelativeLimit, OneSlowRunMovesNothingAndALastingChangeDoes) {
  EXPECT_EQ(limit_at(0min, {900ms, 200ms}), 2s);
  EXPECT_EQ(limit_at(5min, {900ms}), 2s);
  EXPECT_EQ(runs, 0);
  EXPECT_EQ(limit_at(20min, {900ms, 260ms}), 2s);
  EXPECT_EQ(limit_at(40min, {900ms}), 9s);
  EXPECT_EQ(limit_at(60min, {20ms}), 1s);
}

TEST_F(RelativeLimit, AReferenceThatCrashesIsNobodysZero) {
  add_files({{"reference.c", fake_program([](FakeRun& run) { run.result.code = 1; })}});
  const Grade grade = judge_file("a.c", kRightSum).grade;
  EXPECT_FALSE(grade.score);
  EXPECT_THAT(grade.message, HasSubstr("the reference solver"));
}

TEST_F(RelativeLimit, NeedsAReferenceAndAMultiple) {
  describe("limits: {time: {reference: 10x}}");
  expect_invalid("needs a 'reference'");
  for (const std::string multiple : {"10s", "0.5x", "x", "nanx"}) {
    describe("reference: reference.c\nlimits: {time: {reference: " + multiple + "}}");
    expect_invalid("such as 10x");
  }
}

}  // namespace

}  // namespace

}  // namespace grader
