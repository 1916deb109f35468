#include "cache/state_folder.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "tests/support/host.h"

namespace grader {
namespace {

TEST(StateFolder, AGraderThatKeepsRunningHoldsToTheCapAndKeepsItsTests) {
  const support::Folder folder;
  const StateFolder state(folder.path(), {.data = 1 * kMiB});
  const Blob test = state.blobs.store("1 2\n");
  const std::string filler(8 * kKiB, 'x');
  std::int64_t most = 0;
  for (int i = 0; i < 200; ++i) {
    state.results.store(std::to_string(i), filler);
    state.blobs.store(std::to_string(i) + filler);
    const auto entries =
        std::ssize(entries_of(state.path / "results")) + std::ssize(entries_of(state.path / "blobs"));
    most = std::max(most, entries * std::ssize(filler));
  }
  EXPECT_GT(most, kMiB / 2);
  EXPECT_LE(most, kMiB + kMiB / 8);
  EXPECT_TRUE(state.blobs.find(test.hash));
}

TEST(StateFolder, ADamagedResultOrTestCountsAsAbsent) {
  const support::Folder folder;
  const StateFolder state(folder.path());
  state.results.store("key", "score 100");
  EXPECT_EQ(state.results.find("key"), "score 100");
  const fs::path record = state.path / "results/key";
  write_file(record, replace_all(read_own_file(record), "score 100", "score 000"));
  EXPECT_FALSE(state.results.find("key"));

  const Blob test = state.blobs.store("1 2\n");
  write_file(state.blobs.lasting_path(test), "1 3\n");
  EXPECT_FALSE(state.blobs.find(test.hash));
  EXPECT_TRUE(is_intact(state.blobs.store("1 2\n")));
}

}  // namespace
}  // namespace grader
