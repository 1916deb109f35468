#include "problem/catalog.h"

#include <gmock/gmock.h>

#include "io/archive.h"
#include "problem/snapshot_json.h"
#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Catalogs = FakeJudging;

TEST_F(Catalogs, AFolderNamedForAnIdKeepsItAndABrokenProblemHidesNoOther) {
  for (const auto& [folder, yaml] : {std::pair{"a", "id: b"}, {"b", "title: Mine"}, {"c", "title: ["}}) {
    home.write(std::string("problems/") + folder + "/problem.yaml", yaml);
    home.write(std::string("problems/") + folder + "/testdata/1.in", "1 2");
  }
  EXPECT_EQ(catalog.find("b").title, "Mine");
  const std::vector<Catalog::Entry> entries = catalog.list();
  ASSERT_EQ(entries.size(), 3);
  EXPECT_THAT(entries[0].error, HasSubstr("the id 'b' is already used"));
  EXPECT_THAT(entries[2].error, HasSubstr("c/problem.yaml:"));
}

TEST_F(Catalogs, AnArchiveWithTooManyEntriesIsRefusedBeforeAnyIsUnpacked) {
  const fs::path archive = home.write("three.zip", zipped({{"a", ""}, {"b", ""}, {"c", ""}}));
  EXPECT_EQ(refusal_of([&] { require_listing_within(archive, 3, kMiB); }), "");
  EXPECT_THAT(refusal_of([&] { require_listing_within(archive, 2, kMiB); }), HasSubstr("limit of 2 entries"));
}

TEST_F(Catalogs, ASnapshotSurvivesBeingStoredAndItsTitleIsNoPartOfItsVersion) {
  describe(
      "{title: A, reference: reference.c, checks: [{plugin: source-size, max: 1KiB}], interactor: {program: "
      "reference.c, convention: kattis}}");
  Problem problem = snapshot();
  const std::string text = snapshot_text(
      problem, [](const Blob&) {}, [&](const std::string& source) { state.blobs.store(source); });
  EXPECT_EQ(version_of(snapshot_from_text(
                text, [&](const std::string& hash) { return state.blobs.find(hash).value(); })),
            problem.version);
  problem.title = "B";
  EXPECT_EQ(version_of(problem), problem.version);
  problem.tests[1].visible = true;
  EXPECT_NE(version_of(problem), problem.version);
}

}  // namespace
}  // namespace grader
