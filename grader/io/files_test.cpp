#include "io/files.h"

#include <gmock/gmock.h>

#include "core/units.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

TEST(FileErrors, AFullDiskIsNamedWithTheFile) {
  EXPECT_THAT([] { write_file("/dev/full", "x"); }, testing::ThrowsMessage<std::system_error>(testing::AllOf(
                                                        HasSubstr("/dev/full"), HasSubstr("space"))));
}

TEST(FileErrors, AFileJustTooLargeIsNotRoundedToTheLimit) {
  const Folder folder;
  EXPECT_THAT(refusal_of([&] { read_file(folder.write("a", std::string(kMiB + 1, ' ')), kMiB); }),
              HasSubstr("1048577 bytes; the limit is 1 MiB"));
}

}  // namespace
}  // namespace grader
