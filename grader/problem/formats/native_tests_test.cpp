#include "problem/formats/native_tests.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using NativeTests = FakeJudging;

TEST_F(NativeTests, NoFileIsDroppedInSilence) {
  add_files({{"testdata/secret/3.in.txt", "1 1\n"},
             {"testdata/secret/3.ans.txt", "2\n"},
             {"testdata/secret/4.inn", "1 1\n"}});
  EXPECT_EQ(descriptor().tests.back().name, "secret/3");
  EXPECT_THAT(descriptor().warning_of_strays(), HasSubstr("no test uses secret/4.inn;"));
}

TEST_F(NativeTests, AnAnswerIsWrittenWhereItWillBeFound) {
  add_files({{"testdata/secret/3.in.txt", "1 1\n"}});
  EXPECT_EQ(descriptor().tests.back().answer.filename(), "3.ans");
}

}  // namespace
}  // namespace grader
