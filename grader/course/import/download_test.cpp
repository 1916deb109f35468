#include "intake/download.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;
using Downloads = FakeJudging;

TEST_F(Downloads, OneBadSubmissionNeverStopsTheRest) {
  describe("limits: {time: 100ms}");
  std::string nested = zipped({{"sum.c", kRightSum}});
  for (int level = 0; level < 3; ++level) nested = zipped({{"in.zip", nested}});
  Files many;
  Files bomb;
  for (int i = 0; i <= 10'000; ++i) many[std::to_string(i) + ".md"] = "";
  for (int i = 0; i < 70; ++i) bomb[std::to_string(i) + ".c"] = std::string(1'000'000, ' ');
  hand_in({{"binary/sum.c", kBinary},
           {"bomb/x.zip", zipped(bomb)},
           {"corrupt/x.zip", nested.substr(0, 90)},
           {"empty/sum.c", ""},
           {"endless/sum.c", c_program("for (;;) {}")},
           {"fine/sum.c", kRightSum},
           {"huge/sum.c", std::string(2 << 20, ' ')},
           {"link/notes.md", ""},
           {"many/x.zip", zipped(many)},
           {"nested/x.zip", nested},
           {"outside/x.zip",
            zipped({{"../../fine/sum.c", kWrongSum}, {(home / "escaped.c").string(), kRightSum}})}});
  fs::create_symlink(home / "sum/reference.c", download / "link/sum.c");
  batch();
  EXPECT_EQ(scores(),
            "binary=null bomb=null corrupt=null empty=null endless=0 fine=100 huge=null link=null many=null "
            "nested=null outside=null");
  EXPECT_EQ(verdicts_of(student("endless")["results"][0]), "TLE SKIP SKIP");
  EXPECT_THAT(reason_for("bomb/x.zip"), HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(reason_for("many/x.zip"), HasSubstr("limit of 10000 entries"));
  EXPECT_THAT(reason_for("in.zip"), HasSubstr("nested deeper"));
  EXPECT_THAT(reason_for("link/sum.c"), HasSubstr("link"));
  EXPECT_THAT(reason_for("escaped.c"), HasSubstr("outside"));
  EXPECT_FALSE(fs::exists(home / "escaped.c"));
}

TEST_F(Downloads, ADownloadThatWasCutShortIsRefusedWhole) {
  const std::string whole = zipped({{"kim.c", kRightSum}, {"lee.c", kRightSum}});
  download = home.write("cut.zip", whole.substr(0, whole.size() / 2));
  expect_refusal({}, "cut short");
  download = home.write("empty/.DS_Store", "").parent_path();
  expect_refusal({}, "no student's work was found");
}

TEST_F(Downloads, LegacyNamesNeedTheirEncodingNamed) {
  // Written under stand-in names, which are then replaced by CP949 bytes without the UTF-8 flag.
  std::string zip = zipped({{"@@@@/sum.c", kRightSum}, {"%%%%/sum.c", kWrongSum}});
  for (std::size_t at = 0; (at = zip.find("PK", at)) != std::string::npos; ++at) {
    if (zip[at + 2] == 3 || zip[at + 2] == 1) zip[at + (zip[at + 2] == 3 ? 7 : 9)] = 0;
  }
  zip = replace_all(replace_all(zip, "@@@@", "\xb0\xa1\xb3\xaa"), "%%%%", "\xb4\xd9\xb6\xf3");
  download = home.write("legacy.zip", zip);
  expect_refusal({}, "--encoding CP949");
  batch({.encoding = "CP949"});
  EXPECT_EQ(scores(), "가나=100 다라=0");
}

}  // namespace
}  // namespace grader
