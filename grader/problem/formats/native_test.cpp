#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "io/files.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using NativeFormat = FakeJudging;

TEST_F(NativeFormat, MistakesNameTheFileLineKeyAndExpectation) {
  fs::create_symlink(home.write("right.c", kRightSum), home / "sum/link.c");
  for (const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
           {"title: x\nlimts: {}", "problem.yaml:2: limts: unknown key; did you mean 'limits'?"},
           {"limits:\n  time: 2", "problem.yaml:2: limits.time: expected a time with its unit"},
           {"limits: {time: 0s}", "limits.time: expected a time from 10 ms"},
           {"limits: {memory: -1MiB}", "limits.memory: expected a size"},
           {"reference: ../right.c", "reference: expected a path inside the problem's folder"},
           {"reference: link.c", "reference: expected a path inside the problem's folder"},
           {"\nreference: absent.c", "problem.yaml:2: reference: "},
           {"checker: token", "did you mean 'tokens'?"},
           {"version: 2", "needs a newer grader"},
           {"groups: [{name: secret}]", "groups[1].points: missing; expected a number"},
           {"groups: [{name: secrets, points: 1}]\n", "the test 'secret/1' is in no group"},
           {"{reference: reference.c, generator: reference.c, generate: {../x: 1}}",
            "expected a test name"}}) {
    describe(yaml);
    expect_invalid(message);
  }
}

}  // namespace
}  // namespace grader
