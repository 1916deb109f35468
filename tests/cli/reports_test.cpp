#include <pugixml.hpp>

#include "tests/support/classroom.h"

namespace support {
namespace {

using Reports = Classroom;

TEST_F(Reports, StudentsSeeNothingOfHiddenTestsOrOfEachOther) {
  home.write("sum/testdata/secret/telling-name.in", "918273 1\n");
  home.write("sum/testdata/secret/telling-name.ans", "918274\n");
  hand_in({{"leaker/sum.c", c_program(R"(fprintf(stderr, "input %d", a); printf("%d", a);)")},
           {"bystander/sum.c", kRightSum}});
  batch({"--all"});
  EXPECT_THAT(report("grades.json"), HasSubstr("918273"));
  for (const char* name : {"feedback/leaker.txt", "gradescope/leaker/results.json"}) {
    EXPECT_THAT(report(name), HasSubstr("expected '3', found '1'"));
    for (const char* secret : {"91827", "telling-name", "bystander"})
      EXPECT_THAT(report(name), Not(HasSubstr(secret)));
  }
  assign("{problems: [sum], visible: ['*telling*']}");
  batch({"--all"});
  EXPECT_THAT(report("feedback/leaker.txt"),
              testing::AllOf(HasSubstr("918274"), Not(HasSubstr("expected '3'"))));
}

TEST_F(Reports, OnlyItsOwnStaleFilesAreRemoved) {
  hand_in({{"a/sum.c", kRightSum}, {"b/sum.c", kRightSum}, {"c/sum.c", kRightSum}});
  batch();
  home.write("out/feedback/mine.txt", "the teacher's");
  fs::remove_all(download / "c");
  EXPECT_EQ(batch({"--json"}).json(), grades);
  EXPECT_FALSE(fs::exists(out / "feedback/c.txt") || fs::exists(out / "gradescope/c"));
  EXPECT_EQ(report("feedback/mine.txt"), "the teacher's");
}

TEST_F(Reports, SubmitWritesJunitAndGradescope) {
  submit("sum.c", c_program(R"(printf(a == 1 ? "3" : "<&\1\xff");)"),
         {"--report", "junit,gradescope", "--out", out});
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file((out / "junit.xml").c_str()));
  const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 3);
  EXPECT_EQ(suite.attribute("skipped").as_int(), 1);
  EXPECT_THAT(suite.select_node("testcase/failure").node().attribute("message").value(),
              HasSubstr(R"('<&\x01\xff')"));
  const Json results = Json::parse(report("results.json"));
  EXPECT_EQ(results["score"], 0);
  EXPECT_EQ(results["output_format"], "text");

  submit("sum.c", "oops", {"--report", "junit", "--out", out});
  EXPECT_THAT(report("junit.xml"), HasSubstr("failures=\"1\""));
}

}  // namespace
}  // namespace support
