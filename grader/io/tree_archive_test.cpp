#include "io/tree_archive.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "io/hash.h"
#include "sandbox/command.h"
#include "tests/support/host.h"

namespace grader {
namespace {

TEST(TreeArchive, KeepsLinksAndModesAcrossPiecesAndHoldsToItsLimit) {
  const support::Folder home;
  std::string noise;
  while (noise.size() < 20'000) noise += random_secret();
  fs::permissions(home.write("tree/bin/tool", noise), fs::perms(04755));
  fs::create_hard_link(home / "tree/bin/tool", home / "tree/bin/alias");
  fs::create_symlink("/etc/passwd", home / "tree/link");
  std::vector<fs::path> pieces;
  pack_tree(home / "tree", 4096, [&](std::string_view piece) {
    pieces.push_back(home.write(std::to_string(pieces.size()), piece));
  });
  EXPECT_GT(pieces.size(), 1U);

  unpack_tree(pieces, home / "copy", sandbox::layer_owner(), 1 << 20);
  EXPECT_EQ(support::read(home / "copy/bin/alias"), noise);
  EXPECT_EQ(fs::hard_link_count(home / "copy/bin/tool"), 2U);
  EXPECT_EQ(fs::status(home / "copy/bin/tool").permissions(), fs::perms(0755));
  EXPECT_EQ(fs::read_symlink(home / "copy/link"), "/etc/passwd");
  EXPECT_THROW(unpack_tree(pieces, home / "small", sandbox::layer_owner(), 10'000), InputError);
  pieces.pop_back();
  EXPECT_THROW(unpack_tree(pieces, home / "cut", sandbox::layer_owner(), 1 << 20), InputError);
}

}  // namespace
}  // namespace grader
