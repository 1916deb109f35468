#include "tests/support/browser.h"
#include "tests/support/daemon.h"

namespace support {
namespace {

using Page = Daemon;
const std::string kEnter = "\ue007";

TEST_F(Page, AStudentSubmitsAndATeacherRejudges) {
  if (!Browser::installed()) GTEST_SKIP() << "Chromium and ChromeDriver are not installed";
  home.write("sum/statement.md", "Print $a + b$. <img src=x> [click](javascript:alert(1))\n");
  serve();
  ASSERT_TRUE(eventually([&] { return !get("kim", "problems/sum")["samples"].empty(); }));
  Browser browser(home);
  browser.open(url);
  browser.type("//input[@id='token']", "wrong" + kEnter);
  browser.text("//p[@role='alert' and contains(., 'unknown or revoked')]");
  browser.run("document.querySelector('#token').value = ''");
  browser.type("//input[@id='token']", tokens["kim"] + kEnter);
  browser.click("//a[.='Sum']");
  EXPECT_EQ(browser.text("//div[@class='sample']//pre"), "1 2");
  EXPECT_THAT(browser.text("//nav"), testing::AllOf(HasSubstr("<b>Kim</b>"), Not(HasSubstr("Queue"))));
  EXPECT_EQ(browser.run("return ['math', 'img', '.statement a[href]'].map((s) => "
                        "document.querySelectorAll(s).length).join() + document.cookie"),
            "1,0,0");

  browser.type("//textarea", "print('<img src=x>')");
  browser.click("//option[@value='python']");
  browser.click("//button[.='Submit']");
  browser.text("//p[@role='status' and contains(., 'wrong answer')]");
  EXPECT_THAT(browser.text("//main"), HasSubstr("expected '3', found '<img'"));

  browser.click("//main//a[.='sum']");
  browser.type("//input[@type='file']",
               home.write("sum.c", c_program(R"(usleep(a == -5 ? 1800000 : 400000); printf("%d", a + b);)")));
  browser.click("//button[.='Submit']");
  browser.text("//section[contains(p[@role='status'], 'running') and .//div[@class='chips']/span[.='AC']]");
  browser.text("//p[@role='status' and contains(., 'accepted 100 / 100')]");
  browser.click("//button[.='Sign out']");

  home.write("sum/testdata/sample/1.ans", "4\n");
  describe("title: Changed");
  ASSERT_TRUE(eventually([&] { return get("kim", "problems/sum")["title"] == "Changed"; }));
  browser.type("//input[@id='token']", tokens["teacher"] + kEnter);
  browser.click("//a[.='Standings']");
  browser.text("//td[contains(., '100 in 2 attempts')]");
  browser.click("//a[.='Queue']");
  browser.click("//button[.='Rejudge']");
  browser.text("//button[.='Apply' and not(@disabled)]");
  EXPECT_EQ(browser.text("//tbody/tr"), "#2 kim AC 100 WA 0");
  EXPECT_EQ(get("kim", "submissions/2")["verdict"], "AC");
  browser.click("//button[.='Apply']");
  browser.text("//section[contains(., 'was applied')]");
  EXPECT_EQ(get("kim", "submissions/2")["verdict"], "WA");
}

}  // namespace
}  // namespace support
