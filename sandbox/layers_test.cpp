#include <gmock/gmock.h>
#include <unistd.h>

#include "tests/support/every_mode.h"

namespace sandbox {
namespace {

class OnLayers : public support::EveryMode {
 protected:
  void SetUp() override {
    if (GetParam().isolation != Isolation::namespaces) GTEST_SKIP() << "layers need namespaces";
    host.write("lower/kept", "lower");
    host.write("upper/added", "upper");
    for (const auto& entry : fs::recursive_directory_iterator(host.path()))
      ASSERT_EQ(lchown(entry.path().c_str(), layer_owner().first, layer_owner().second), 0);
    command.view = {.layers = {host / "lower", host / "upper"}};
  }
};
INSTANTIATE_TEST_SUITE_P(Sandbox, OnLayers, testing::ValuesIn(support::available_modes()),
                         support::mode_name);

TEST_P(OnLayers, ARunSeesOnlyThemAndItsChangesAreThrownAway) {
  EXPECT_TRUE(can({"read", "/kept"}));
  EXPECT_TRUE(can({"read", "/added"}));
  EXPECT_FALSE(can({"read", host / "lower/kept"}));
  EXPECT_FALSE(can({"read", "/proc/1/root" + (host / "lower/kept").string()}));
  EXPECT_TRUE(can({"write", "/kept"}));
  EXPECT_TRUE(can({"write", "/new"}));
  EXPECT_FALSE(can({"read", "/new"}));
  EXPECT_EQ(support::read(host / "lower/kept"), "lower");
}

TEST_P(OnLayers, ANewLayerKeepsTheChanges) {
  fs::create_directory(command.new_layer = host / "new");
  EXPECT_TRUE(can({"write", "/made"}));
  EXPECT_TRUE(fs::exists(host / "new" / kChangesFolder / "made"));
  fs::permissions(host / "new/work/work", fs::perms::owner_all);
}

}  // namespace
}  // namespace sandbox
