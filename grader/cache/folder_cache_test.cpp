#include "cache/folder_cache.h"

#include <gmock/gmock.h>

#include "cache/state_folder.h"
#include "core/units.h"
#include "tests/support/host.h"

namespace grader {
namespace {

class Builds : public testing::Test {
 protected:
  FolderCache::Entry store(const std::string& key) {
    const fs::path files = state.scratch.name();
    write_file(files / "program", std::string(100, 'x'));
    return cache.store(key, files, "log");
  }

  support::Folder folder;
  StateFolder state{folder.path(), {.builds = 100 * kKiB}};
  FolderCache& cache = state.builds;
};

TEST_F(Builds, TheCapEvictsOnlyWhatIsNotInUse) {
  const FolderCache::Entry held = store("held");
  for (int i = 0; i < 64; ++i) store(std::to_string(i));
  store("last");
  EXPECT_TRUE(cache.find("held"));
  EXPECT_FALSE(cache.find("0"));
  EXPECT_EQ(cache.find("last").value().log, "log");
}

TEST_F(Builds, ADamagedEntryIsNotUsed) {
  for (const std::string& damaged : {std::string(), std::string(50, 'x') + std::string(50, '\0')}) {
    const fs::path files = store("key").files;
    ASSERT_TRUE(cache.find("key"));
    write_file(files / "program", damaged);
    EXPECT_FALSE(cache.find("key"));
  }
}

}  // namespace
}  // namespace grader
