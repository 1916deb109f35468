#include "judge/state_folder.h"

#include <gtest/gtest.h>

#include "tests/support/host.h"

namespace grader {
namespace {

TEST(StateFolder, AGraderThatKeepsRunningHoldsToTheCapAndKeepsItsTests) {
  const support::Folder folder;
  const StateFolder state(folder.path(), 1 * kMiB);
  const Blob test = state.store_blob("1 2\n");
  const std::string result(8 * kKiB, 'x');
  std::int64_t most = 0;
  for (int i = 0; i < 400; ++i) {
    state.publish(state.cache() / "results" / std::to_string(i), result);
    most = std::max(most, std::ssize(entries_of(state.cache() / "results")) * std::ssize(result));
  }
  EXPECT_GT(most, kMiB / 2);
  EXPECT_LE(most, kMiB + kMiB / 8);
  EXPECT_TRUE(state.find_blob(test.hash));
}

}  // namespace
}  // namespace grader
