#include "judge/build_cache.h"

#include <gtest/gtest.h>

#include "tests/support/host.h"

namespace grader {
namespace {

class Builds : public testing::Test {
 protected:
  BuildCache::Entry store(const std::string& key) {
    const fs::path files = state.scratch_name();
    write_file(files / "program", std::string(100, 'x'));
    return cache.store(key, files, "log");
  }

  support::Folder folder;
  StateFolder state{folder.path()};
  BuildCache cache{state, 500};
};

TEST_F(Builds, TheCapEvictsOnlyWhatIsNotInUse) {
  const BuildCache::Entry held = store("held");
  for (int i = 0; i < 32; ++i) store(std::to_string(i));
  EXPECT_TRUE(cache.find("held"));
  EXPECT_FALSE(cache.find("0"));
  EXPECT_EQ(cache.find("31").value().log, "log");
}

TEST_F(Builds, ATruncatedEntryIsNotUsed) {
  const fs::path files = store("key").files;
  write_file(files / "program", "");
  EXPECT_FALSE(cache.find("key"));
  store("key");
  EXPECT_TRUE(cache.find("key"));
}

}  // namespace
}  // namespace grader
