#include "search/explainer.h"

#include <gmock/gmock.h>

#include <cmath>
#include <memory>
#include <string>

#include "build/builder.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/submission.h"
#include "io/files.h"
#include "judge/judge.h"
#include "judge/submission_run.h"
#include "judge/tasks/program_checker.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Explaining = FakeJudging;

TEST_F(Explaining, ACachedExampleIsNotUsedWithAnotherCheckerPlugin) {
  describe("{reference: reference.c, checker: mine, input: 'a: 0..99, b: 0..0'}");
  add_files({{"testdata/sample/1.in", "90 0\n"}, {"testdata/sample/1.ans", "90\n"}});
  const Submission program{"c", {{"a.c", fake_program([](FakeRun& run) {
                                    const int a = two_numbers(run).first;
                                    run.output = std::to_string(a + (a < 50 ? 1 : 9));
                                  })}}};
  const auto example_with_tolerance = [&](int tolerance) {
    const std::string checker = fake_program([=](FakeRun& run) {
      const int answer = std::stoi(read_own_file(run.command.files.back().source));
      run.result.code = std::abs(std::stoi(run.input) - answer) <= tolerance ? 42 : 43;
    });
    registry.checkers.add("mine", std::make_shared<ProgramChecker>(
                                      JudgingProgram{{"c", {{"check.c", checker}}}, Convention::kattis},
                                      Limits(), "checker", at_hand(builder, runner)));
    const Judge judge(snapshot(), tools);
    Grade grade = judge.grade(program, {}).grade;
    Explainer(judge).explain(program, grade, {}, Reuse::results);
    return grade.counterexample.value().input;
  };
  EXPECT_EQ(example_with_tolerance(0), "0 0\n");
  EXPECT_GE(std::stoi(example_with_tolerance(1)), 50);
}

}  // namespace
}  // namespace grader
