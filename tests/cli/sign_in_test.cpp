#include <random>

#include "tests/support/browser.h"
#include "tests/support/course_daemon.h"
#include "tests/support/postgres.h"

namespace support {
namespace {

class SigningIn : public CourseDaemon {
 protected:
  grader::HttpReply from_page(const std::string& route, const Json& body) const {
    return grader::http_request("POST", url + "/api/v1/" + route, {"X-Requested-With: grader"}, body.dump());
  }
  /// Whom a reply has signed in; empty for nobody.
  std::string user_after(const grader::HttpReply& reply) const {
    const std::string cookie = "Cookie: " + grader::split(header_of(reply, "Set-Cookie") + ";", ';')[0];
    return Json::parse(grader::http_request("GET", url + "/api/v1/me", {cookie}).body).value("name", "");
  }
  grader::HttpReply invite(const std::string& who, const std::string& whom) const {
    return send(who, "POST", "/api/v1/courses/cs101/members/" + whom + "/invitation");
  }
  Json score_at_platform(const std::string& key) const {
    return platform_state()["scores"][key]["scoreGiven"];
  }

  const Json teacher{{"who", "prof"}, {"role", "Instructor"}};
};

TEST_F(SigningIn, AnInvitationSetsAPasswordOnceAndGuessesAreLimited) {
  home.write("cs101/roster.csv", "id\nmin\n");
  serve_course();
  const std::string invitation =
      grader::split(Json::parse(invite("prof", "min").body).at("link").get<std::string>(), '/').back();
  EXPECT_EQ(from_page("password", {{"invitation", invitation}, {"password", "short"}}).status, 400);
  const grader::HttpReply first =
      from_page("password", {{"invitation", invitation}, {"password", "correct horse"}});
  EXPECT_EQ(user_after(first), "min");
  EXPECT_EQ(from_page("password", {{"invitation", invitation}, {"password", "someone else's"}}).status, 403);
  const Json right{{"name", "min"}, {"password", "correct horse"}};
  EXPECT_EQ(user_after(from_page("sign-in", right)), "min");
  EXPECT_EQ(send("", "POST", "/api/v1/sign-in", right.dump()).status, 403);
  for (const char* name : {"min", "nobody"}) {
    for (int i = 0; i < 5; ++i)
      EXPECT_EQ(from_page("sign-in", {{"name", name}, {"password", ""}}).status, 401);
    EXPECT_EQ(from_page("sign-in", {{"name", name}, {"password", "correct horse"}}).status, 429);
  }
  const std::string known =
      grader::split(first.headers.substr(first.headers.find("grader_browser=")), ';')[0];
  const auto status_with = [&](const std::string& cookie) {
    return grader::http_request("POST", url + "/api/v1/sign-in",
                                {"X-Requested-With: grader", "Cookie: " + cookie}, right.dump())
        .status;
  };
  EXPECT_EQ(status_with(known + "0"), 429);
  EXPECT_EQ(status_with(known), 200) << "a stranger's guesses do not lock the user's own browser out";
  grader({"user", "revoke", "min"});
  EXPECT_EQ(user_after(first), "");
  expect_refusal({"user", "invite", "min"}, "is revoked");
}

TEST_F(SigningIn, ARealOpenIdProviderSignsInThoseOnTheRoster) {
  if (!Browser::installed()) GTEST_SKIP() << "Chromium is not installed";
  serve_course();
  const std::string issuer = start_provider("openid.cjs");
  serve_course("url: '" + url + "', openid: {name: Campus, issuer: '" + issuer +
               "', client_id: grader, client_secret: 'a secret: 100%', claim: preferred_username}");
  const auto sign_in = [&](const std::string& who, const std::string& shown) {
    const Folder profile;
    Browser browser(profile);
    browser.open(url + "/#/courses/cs101/hw1");
    browser.click("//a[.='Sign in with Campus']");
    browser.type("//input[@name='who']", who + "\n");
    return browser.text(shown);
  };
  EXPECT_EQ(sign_in("kim", "//main//h1"), "Edit 1");
  EXPECT_THAT(sign_in("kim the second", "//p[@role='alert']"), HasSubstr("no account here for 'kim'"));

  const grader::HttpReply login = send("", "GET", "/openid/login");
  const std::string cookie = grader::split(header_of(login, "Set-Cookie"), ';')[0];
  const std::string callback = url + "/openid/callback?code=guess&state=" + grader::split(cookie, '=')[1];
  EXPECT_EQ(grader::http_request("GET", callback, {}).status, 401);
  EXPECT_EQ(grader::http_request("GET", callback, {"Cookie: " + cookie}).status, 502);
  EXPECT_EQ(grader::http_request("GET", callback, {"Cookie: " + cookie}).status, 401);
}

TEST_F(SigningIn, NoForgedExpiredReplayedOrMisaddressedLaunchLetsAnyoneIn) {
  serve_with_platform();
  EXPECT_THAT(launch_from_platform({{"who", "kim"}}).body, HasSubstr("not linked to a course yet"));
  EXPECT_EQ(user_after(launch_from_platform(teacher)), "prof");
  EXPECT_EQ(header_of(launch_from_platform({{"who", "new"}}), "Location"), url + "/#/courses/cs101/hw1");
  EXPECT_THAT(get("prof", "courses/cs101/members").dump(),
              HasSubstr(R"("new of the class","role":"student")"));

  const auto expect_refused = [&](const grader::HttpReply& reply, const std::string& reason) {
    EXPECT_THAT(reply.body, HasSubstr(reason));
    EXPECT_EQ(header_of(reply, "Set-Cookie"), "");
  };
  for (const char* forgery : {"none", "hmac", "key"})
    expect_refused(launch_from_platform({{"who", "prof"}, {"forgery", forgery}}), "not signed");
  for (const auto& [claim, value, reason] : std::vector<std::tuple<std::string, Json, std::string>>{
           {"exp", 1'000'000, "has expired"},
           {"nbf", 9'000'000'000, "not valid yet"},
           {"aud", "other", "meant for someone else"},
           {"aud", {"tool", "other"}, "meant for someone else"},
           {"azp", "other", "meant for someone else"},
           {"iss", "other", "another issuer"},
           {"nonce", "old", "another sign-in"},
           {"sub", "someone with that name", "no account here"},
           {"https://purl.imsglobal.org/spec/lti/claim/deployment_id", "2", "deployment"}})
    expect_refused(
        launch_from_platform({{"who", "prof"}, {"role", "Instructor"}, {"claims", {{claim, value}}}}),
        reason);
  expect_refused(launch_from_platform({{"who", "ta"}}), "no account here");
  expect_refused(launch_from_platform(teacher, false), "another browser");
  expect_refused(launch_from_platform(teacher, true, 2), "used already");
  expect_refused(
      launch_from_platform({{"who", "lee"}, {"role", "Instructor"}, {"context", "their own class"}}),
      "not linked");
}

TEST_F(SigningIn, AStudentWhoIsRenamedInThePlatformKeepsTheirOneAccount) {
  serve_with_platform();
  launch_from_platform(teacher);
  EXPECT_EQ(user_after(launch_from_platform({{"who", "old"}, {"claims", {{"sub", "77"}}}})), "old");
  EXPECT_EQ(user_after(launch_from_platform({{"who", "renamed"}, {"claims", {{"sub", "77"}}}})), "old");
  EXPECT_THAT(grader({"user", "list"}).out,
              testing::AllOf(HasSubstr("old"), testing::Not(HasSubstr("renamed"))));
}

TEST_F(SigningIn, OnlyConfiguredAddressesAreCalled) {
  serve_with_platform();
  // The same server, which would answer, under a name that the configuration does not have.
  const Json elsewhere{
      {"context_memberships_url", grader::replace_all(platform, "localhost", "127.0.0.1") + "/members"}};
  launch_from_platform(
      {{"who", "prof"},
       {"role", "Instructor"},
       {"claims", {{"https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice", elsewhere}}}});
  EXPECT_TRUE(eventually([&] {
    return grader::contains(get("prof", "courses/cs101")["lti"].dump(), "not among the configured addresses");
  }));
}

TEST_F(SigningIn, ATeacherLinksAnAssignmentAndAStudentOpensItFromAFrame) {
  if (!Browser::installed()) GTEST_SKIP() << "Chromium is not installed";
  serve_with_platform();
  Browser browser(home);
  const auto open_in_frame = [&](const Json& hint) {
    browser.open(platform + "/frame?hint=" + grader::url_encoded(hint.dump()));
    browser.enter_frame();
  };
  open_in_frame({{"who", "prof"}, {"role", "Instructor"}, {"select", true}});
  browser.click("//button[.='Edit 1']");
  browser.click("//button[.='Add it to the class']");
  EXPECT_EQ(browser.text("//h1"), "Added Edit 1");
  EXPECT_EQ(platform_state()["items"][0]["scoreMaximum"], 100);

  open_in_frame({{"who", "kim"}});
  browser.click("//button[.='Open in a new window']");
  browser.enter_new_window();
  EXPECT_EQ(browser.text("//main//h1"), "Edit 1");
}

TEST_F(SigningIn, TheRosterIsReadAndGradesGoBackThroughAnOutageButNotBeforeAnExamCloses) {
  set_homework("results: after_close\ncloses: " + in_seconds(3600));
  serve_with_platform();
  platform_state({{"learners", {"kim", "lee", "new"}}});
  launch_from_platform(teacher);
  ASSERT_TRUE(eventually([&] { return get("prof", "courses/cs101/members")["members"].size() == 5; }));
  judged("kim", kRightSum);
  platform_state({{"learners", {"kim", "lee"}}});
  launch_from_platform(teacher);
  ASSERT_TRUE(eventually([&] { return get("prof", kHomework + "/grades/new")["left"] == true; }));
  EXPECT_EQ(platform_state({{"down", true}})["posts"], 0);

  set_homework("results: after_close\ncloses: " + in_seconds(-5));
  ASSERT_TRUE(eventually(
      [&] { return grader::contains(get("prof", "courses/cs101")["lti"].dump(), "down for maintenance"); }));
  platform_state({{"down", false}});
  EXPECT_TRUE(eventually([&] { return score_at_platform("hw1 id-kim") == 100; }));
  send("prof", "PATCH", "/api/v1/" + kHomework + "/grades/kim", R"({"score": 42.5})");
  EXPECT_TRUE(eventually([&] { return score_at_platform("hw1 id-kim") == 42.5; }));
  EXPECT_EQ(platform_state()["posts"], 2);
}

TEST_F(SigningIn, StudentsWhomThePlatformRefusesHoldNobodyElseUp) {
  serve_with_platform();
  const Strings refused{"a1", "a2", "a3", "a4", "a5", "a6"};
  platform_state({{"learners", grader::concatenated(refused, {"lee"})}});
  launch_from_platform(teacher);
  ASSERT_TRUE(eventually([&] { return get("prof", "courses/cs101/members")["members"].size() == 10; }));
  platform_state({{"learners", Strings{"lee"}}});
  for (const std::string& name : grader::concatenated(refused, {"lee"}))
    send("prof", "PATCH", "/api/v1/" + kHomework + "/grades/" + name, R"({"score": 1})");
  EXPECT_TRUE(eventually([&] { return score_at_platform("hw1 id-lee") == 1; }));
  EXPECT_TRUE(eventually(
      [&] { return grader::contains(get("prof", "courses/cs101")["lti"].dump(), "not gradable"); }));
}

class CourseKills : public SigningIn, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(Both, CourseKills, testing::Values("sqlite", "postgres"),
                         [](const auto& each) { return each.param; });

TEST_P(CourseKills, NothingIsLostDoubledOrMadeLate) {
  const int kills = number_of_kills(6);
  if (GetParam() == "postgres") use_database(ScratchPostgres::instance().new_database());
  const std::string rules =
      "late: {penalty: 50%}\nscoreboard: points\nopens: " + in_seconds(-60) + "\nattempt: last\ndeadline: ";
  set_homework(rules + in_seconds(86'400));
  serve_with_platform("lease: 1s");
  platform_state({{"learners", {"kim", "lee"}}});
  launch_from_platform(teacher);
  const Strings second_daemon{"serve", "--listen", "127.0.0.1:0"};
  const auto start_other = [&](int round) {
    auto process = launch(round % 2 == 0 ? Strings{"worker"} : second_daemon);
    EXPECT_TRUE(round % 2 == 0 ||
                eventually([&] { return grader::contains(read(home / "welcome.txt"), "Database"); }));
    return process;
  };
  auto other = start_other(1);
  std::mt19937 random(2);
  std::map<std::string, int> last_score;
  std::size_t taken = 0;
  const auto hand_in_both = [&] {
    for (const char* who : {"kim", "lee"}) {
      last_score[who] = random() % 2 == 0 ? 100 : 0;
      ASSERT_EQ(
          hand_in_to(who, (last_score[who] == 100 ? kRightSum : kWrongSum) + "// " + std::to_string(++taken))
              .status,
          202);
    }
  };
  const auto expect_scores_at_platform = [&] {
    for (const auto& entry : last_score)
      EXPECT_TRUE(eventually([&] { return score_at_platform("hw1 id-" + entry.first) == entry.second; }))
          << entry.first;
  };
  for (int round = 0; round < kills; ++round) {
    hand_in_both();
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 500));
    if (random() % 2 == 0) {
      serve();  // dropping a Process sends SIGKILL
    } else {
      other.reset();
      other = start_other(round);
    }
    // Otherwise an attempt is nearly always waiting, and there is no grade to return.
    if (round % 3 == 0) expect_scores_at_platform();
  }
  // The last are judged only after a deadline that falls just after their receipt.
  other.reset();
  hand_in_both();
  server.reset();
  set_homework(rules + in_seconds(0));
  std::this_thread::sleep_for(std::chrono::seconds(2));
  serve();

  const std::string expected =
      "kim=" + std::to_string(last_score["kim"]) + " lee=" + std::to_string(last_score["lee"]);
  EXPECT_TRUE(eventually([&] { return course_scores() == expected && grades["title"] == "Edit 3"; }))
      << grades;
  for (const auto& [who, score] : last_score) {
    EXPECT_EQ(student(who)["late"], false);
    EXPECT_EQ(student(who)["problems"][0]["attempts"], taken / 2);
  }
  expect_scores_at_platform();
  EXPECT_TRUE(eventually(
      [&] { return get("teacher", "queue")["queued"] == 0 && get("teacher", "queue")["running"] == 0; }));
  std::cout << GetParam() << ": " << kills << " kills, " << taken << " submissions, "
            << platform_state()["posts"] << " scores sent\n";
}

}  // namespace
}  // namespace support
