#include <pugixml.hpp>

#include "tests/support/browser.h"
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

TEST_F(Reports, ThePageWorksInABrowserAndKeepsTextAsText) {
  if (!Browser::installed()) GTEST_SKIP() << "Chromium is not installed";
  const std::string attack = "</script><img src=x>";
  std::string body = "// " + attack + "\n";
  for (int i = 0; i < 30; ++i) body += "for (int i = 0; i < " + std::to_string(i) + "; i++) a += 0 * i;\n";
  const std::string copied = c_program(body + R"(printf("%d", a + b);)");
  hand_in({{"a/sum.c", copied},
           {"b/sum.c", grader::replace_all(copied, "; ", ";\n")},
           {"c/sum.c", kWrongSum},
           {"d/x.pdf", ""}});
  batch({"--roster", home.write("roster.csv", "id,name\na," + attack + "\nb,B\nc,C\nd,D\n")});
  Browser browser(home);
  browser.open("file://" + (out / "report.html").string());
  EXPECT_EQ(browser.run(R"(
      const all = (selector) => [...document.querySelectorAll(selector)];
      const press = (text) => all('button').find((button) => button.textContent === text).click();
      const dialog = document.querySelector('dialog');
      press('Score');
      const sorted = all('#students tbody tr').map((row) => row.cells[1].textContent).join('');
      press('C');
      const failure = dialog.textContent.includes("expected '30', found '7'");
      press('Compare');
      return [all('h2')[0].textContent, sorted, failure, all('.shared').length > 60, dialog.textContent.includes('<img src=x>'),
              all('img').length, all('canvas')[0].width].join();)"),
            "Needs attention,dcab,true,true,true,0,3");
}

TEST_F(Reports, ThePageCountsEveryoneFiltersByMeaningAndNeedsNoMouse) {
  if (!Browser::installed()) GTEST_SKIP() << "Chromium is not installed";
  hand_in({{"a/sum.c", kRightSum},
           {"b/sum.c", c_program("if (a != 1) return 1; puts(\"3\");")},
           {"c/one.c", kRightSum},
           {"c/two.c", kWrongSum}});
  batch({"--all", "--roster", home.write("roster.csv", "id,name\na,Irene Little\nb,Bo\nc,Cy\nd,Drew\n")});
  Browser browser(home);
  browser.open("file://" + (out / "report.html").string());
  EXPECT_EQ(browser.text("//div[span='median of 100']/b"), "0");
  EXPECT_EQ(browser.run(R"(
      const filter = document.querySelector('input');
      return ['TLE', 're', 'lit', 'secret/2', 'runtime error'].map((query) => {
        filter.value = query;
        filter.oninput();
        return [...document.querySelectorAll('#students tbody tr:not([hidden])')].map((row) => row.cells[1].textContent).join('');
      }).join();)"),
            ",b,a,b,b");
  const std::string right_then_down = "\ue014\ue015";
  browser.run("document.querySelector('canvas').focus()");
  browser.type("//canvas", right_then_down);
  EXPECT_EQ(browser.text("//p[@aria-live]"), "Bo · secret/1 · runtime error");
  browser.click("//button[.='Cy']");
  EXPECT_THAT(browser.text("//dialog"), testing::AllOf(HasSubstr("two.c"), HasSubstr("a == 10")));
}

}  // namespace
}  // namespace support
