#include "author/verify.h"

#include <gmock/gmock.h>

#include <string>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

class Verifying : public FakeJudging {
 protected:
  /// A line for each finding that did not pass.
  std::string failures() const {
    std::string text;
    verify(descriptor(), tools, [&](const Finding& finding) {
      if (!finding.passed) text += finding.subject + ": " + finding.detail + "\n";
    });
    return text;
  }
};

TEST_F(Verifying, ABruteForceMayBeSlowButNotWrong) {
  add_files({{"solutions/brute_force/slow.c", fake_program([](FakeRun& run) {
                print_sum(run);
                if (two_numbers(run).first != 1) run.result.ending = sandbox::Ending::cpu_limit;
              })}});
  EXPECT_EQ(failures(), "");
  add_files({{"solutions/brute_force/wrong.c", kWrongSum}});
  EXPECT_THAT(failures(), testing::StartsWith("solutions/brute_force/wrong.c: WA on secret/1"));
}

TEST_F(Verifying, AWrongAnswerFileFailsTheReference) {
  add_files({{"testdata/secret/2.ans", "1\n"}});
  EXPECT_THAT(failures(), testing::StartsWith("reference: WA on secret/2"));
}

TEST_F(Verifying, AnInputMustFollowTheDescription) {
  describe("{reference: reference.c, input: 'a: 0..99, b: 0..99'}");
  EXPECT_THAT(failures(), HasSubstr("the input of secret/2 is not valid"));
}

}  // namespace
}  // namespace grader
