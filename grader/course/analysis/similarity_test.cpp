#include "course/analysis/similarity.h"

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "language/language_manifest.h"
#include "tests/support/host.h"

namespace grader {
namespace {

/// A class made of the bundled solvers, generators and validators, which are all different programs.
class Similarity : public testing::Test {
 protected:
  Similarity() {
    registry.languages.add("cpp17",
                           std::make_shared<Language>(load_language(share / "plugins/language/cpp17", {})));
    for (const char* name :
         {"2206/reference.cpp", "2206/validator.cpp", "2206/solutions/accepted/from_both_ends.cpp",
          "16930/reference.cpp", "16930/validator.cpp", "16930/generator.cpp",
          "16930/solutions/accepted/skip_reached_cells.cpp"}) {
      add(source(name));
    }
  }

  std::string source(const char* name) const { return read_own_file(share / "problems" / name); }
  void add(const std::string& text) { index.add(students++, {{"a.cpp", text}}); }

  const fs::path share = support::build_folder() / "share/grader";
  Registry registry;
  SimilarityIndex index{registry};
  std::size_t students = 0;
};

TEST_F(Similarity, FindsACopyThroughRenamingReformattingAndReordering) {
  EXPECT_TRUE(index.closest_pairs().empty());
  std::string copy = source("2206/reference.cpp");
  const std::size_t main_at = copy.find("int main");
  copy = copy.substr(main_at) + copy.substr(0, main_at);
  for (const auto& [from, to] : {std::pair{"row", "y"},
                                 {"column", "x"},
                                 {"grid", "map"},
                                 {"broken", "used"},
                                 {";", " /* mine */ ;\n"}}) {
    copy = replace_all(copy, from, to);
  }
  add(copy);
  const std::vector<SimilarPair> pairs = index.closest_pairs();
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(pairs[0].first.student, 0);
  EXPECT_EQ(pairs[0].second.student, 7);
  EXPECT_GT(pairs[0].overlap, 0.85);
}

TEST_F(Similarity, StarterCodeIsNoSign) {
  const std::string starter = source("2206/generator.cpp");
  index.ignore({{"starter.cpp", starter}});
  add(starter + source("2206/solutions/brute_force/remove_each_wall.cpp"));
  add(starter + source("16930/solutions/brute_force/relax_until_stable.cpp"));
  EXPECT_TRUE(index.closest_pairs().empty());
}

TEST_F(Similarity, WhatMostOfTheClassSharesIsNoSign) {
  for (int i = 0; i < 5; ++i) add(source("2206/generator.cpp"));
  EXPECT_EQ(index.closest_pairs().size(), 4);
  for (int i = 0; i < 5; ++i) add(source("2206/generator.cpp"));
  EXPECT_TRUE(index.closest_pairs().empty());
}

}  // namespace
}  // namespace grader
