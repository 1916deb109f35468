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
  for (int i = 0; i < 1000; ++i) state.publish(state.cache() / "results" / std::to_string(i), result);
  const auto kept = static_cast<std::int64_t>(entries_of(state.cache() / "results").size());
  EXPECT_GT(kept, 0);
  EXPECT_LE((kept - 1) * std::ssize(result), 1 * kMiB);
  EXPECT_TRUE(state.find_blob(test.hash));
}

}  // namespace
}  // namespace grader
