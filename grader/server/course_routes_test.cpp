#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/grade.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "course/course_folder.h"
#include "io/calendar.h"
#include "io/json.h"
#include "problem/catalog.h"
#include "server/authorize.h"
#include "server/call.h"
#include "server/course_bundle.h"
#include "server/course_watcher.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/credentials.h"
#include "store/jobs.h"
#include "store/marking.h"
#include "store/problem_key.h"
#include "store/problems.h"
#include "store/rejudges.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"
#include "tests/support/fake_judging.h"

namespace grader {

namespace {

/// The routes in this process, over two courses. Nothing is judged.
class CourseRoutes : public support::FakeJudging {
 protected:
  CourseRoutes() {
    home.write("roster.csv", "id\nkim\nlee\ngone\n");
    home.write("other/course.yaml", "staff: {teachers: [stranger]}");
    publish_folder("other");
    set_rules("");
    for (const char* name : {"prof", "ta", "kim", "lee", "gone", "stranger", "admin"})
      tokens[name] = add_users(store, {{.name = name, .staff = name == std::string("admin")}})[0];
    home.write("roster.csv", "id\nkim\nlee\n");
  }

  void publish_folder(const std::string& name) {
    publish_bundle(
        store,
        bundle_course(load_course(home / name, std::bind_front(&Catalog::find, &catalog), registry), tools),
        "", "");
  }
  void set_rules(const std::string& yaml) {
    home.write("c/course.yaml",
               "{timezone: UTC, late_days: 3, roster: ../roster.csv, staff: {teachers: prof, assistants: "
               "ta}, assignments: [b.yaml, a.yaml]}");
    home.write("c/a.yaml", "problems: [../sum]\n" + yaml);
    home.write("c/b.yaml", "{problems: [../sum], deadline: 2020-02-01 12:00, late: {penalty: 10%, per: 1d}}");
    publish_folder("c");
  }
  Response ask(const std::string& who, std::string_view method, const std::string& target,
               const std::string& body = "") {
    Request request{std::string(method), target, {}, body};
    if (!who.empty()) request.headers["authorization"] = "Bearer " + tokens.at(who);
    return make_handlers(service).handle(request);
  }
  void hand_in_at(const std::string& id_of_assignment, const std::string& time,
                  const Grade& grade = {.verdict = Verdict::accepted, .score = 100, .max_score = 100}) {
    const std::int64_t id = add_submission(store, user_named(store, "kim").value(),
                                           ProblemKey{"c", id_of_assignment, "sum"}.stored(),
                                           {"c", {{"a.c", "x"}}}, false, {1000}, {parse_instant(time, "UTC")})
                                .value();
    const Job job = claim_job(store, {.name = "w", .languages = {"c"}}, JobKind::judge).value();
    ASSERT_EQ(job.submission, id);
    finish_job(store, job, grade);
  }

  Store store{home / "grader.db"};
  Service service{store, registry, state.scratch, state.blobs, {1000}};
  std::map<std::string, std::string> tokens;
};

TEST_F(CourseRoutes, EveryRouteAdmitsExactlyTheRightPeopleAtEachTime) {
  // Who gets through before the opening, while it is open, and after the close. The submission is kim's.
  const std::string all = "prof ta kim lee gone stranger admin";
  const std::string staff = "prof ta";
  const std::string members = "prof ta kim lee";
  const auto always = [](const std::string& who) { return Strings(3, who); };
  const std::string course = "/api/v1/courses/{course}";
  const std::string homework = course + "/assignments/{assignment}";
  std::map<std::string, Strings> admitted{
      {"POST /api/v1/submissions", {staff, members, staff}},
      {"GET /api/v1/submissions", {staff, members, members}},
      {"GET /api/v1/submissions/{id}", always("prof ta kim")},
      {"GET /api/v1/submissions/{id}/source", always("prof ta kim")},
      {"POST /api/v1/submissions/{id}/comments", always(staff)},
      {"DELETE /api/v1/submissions/{id}/comments/{comment}", always(staff)},
      {"POST /api/v1/intake", {staff, members, members}},
      {"POST /api/v1/runs", {staff, members, members}},
      // There is no such test, run or proposal here. tests/cli/runs_test.cpp has real ones.
      {"POST /api/v1/submissions/{id}/tests/{test}/runs", always("")},
      {"GET /api/v1/runs/{id}", always("")},
      {"GET /api/v1/rejudges/{id}/submissions/{submission}", always("")},
      {"GET " + course + "/grades", always(staff)},
      {"POST /api/v1/rejudges", always("prof")},
      {"GET /api/v1/rejudges/{id}", always(staff)},
      {"POST /api/v1/rejudges/{id}/apply", always("prof")},
      {"POST /api/v1/rejudges/{id}/discard", always("prof")},
      {"PUT /api/v1/courses/{id}", always("prof")},
      {"PUT /api/v1/courses/{id}/pieces/{piece}", always("prof")},
      {"GET " + course, always(members)},
      {"GET " + course + "/members", always(staff)},
      {"POST " + course + "/members/{user}/invitation", always("prof")},
      {"GET " + homework, {staff, members, members}},
      {"GET " + homework + "/problems/{id}", {staff, members, members}},
      {"GET " + homework + "/scoreboard", {staff, members, members}},
      {"GET " + homework + "/problems/{id}/tests", {staff, staff, members}},
      {"PATCH " + homework + "/grades/{user}", always(staff)}};
  for (const char* rest : {"grades", "grades/{user}", "changes", "reports/{id}", "attempts.zip"})
    admitted["GET " + homework + "/" + rest] = always(staff);
  for (const char* route :
       {"GET /api/v1/session", "POST /api/v1/session", "DELETE /api/v1/session", "GET /api/v1/me",
        "GET /api/v1/problems", "GET /api/v1/problems/{id}", "GET /api/v1/courses"})
    admitted[route] = always(all);
  for (const char* path :
       {"/metrics", "/api/v1/standings", "/api/v1/standings.csv", "/api/v1/attempts.zip", "/api/v1/queue"})
    admitted[std::string("GET ") + path] = always("admin");

  publish_problem(store, {"sum", "{}", "{}"}, snapshot());
  hand_in_at("a", "2020-01-01 00:00");
  start_rejudge(store, ProblemKey{"c", "a", "sum"}.stored());
  const Strings times{"opens: 2998-01-01\ncloses: 2999-01-01 12:00",
                      "opens: 2020-01-01\ncloses: 2999-01-01 12:00",
                      "opens: 2020-01-01\ncloses: 2020-01-02 12:00"};
  for (std::size_t phase = 0; phase < times.size(); ++phase) {
    set_rules(times[phase] + "\nscoreboard: icpc\nrelease_tests: after_close");
    for (const Route& route : api_routes()) {
      if (route.action == Action::come_in) continue;
      const std::string name = fmt::format("{} {}", route.method, route.path);
      std::string target = std::string(route.path) + "?course=c&assignment=a&problem=sum&filename=a.c";
      for (const auto& [from, to] :
           std::vector<std::pair<std::string, std::string>>{{"problems/{id}", "problems/sum"},
                                                            {"reports/{id}", "reports/csv"},
                                                            {"courses/{id}", "courses/c"},
                                                            {"{course}", "c"},
                                                            {"{assignment}", "a"},
                                                            {"{user}", "lee"},
                                                            {"{piece}", "0"},
                                                            {"{id}", "1"}})
        target = replace_all(target, from, to);
      Strings passed;
      EXPECT_EQ(ask("", route.method, target).status, 401) << name;
      for (const std::string& who : split_words(all)) {
        const std::string comment = std::to_string(add_line_comment(store, 1, {}));
        const Response reply = ask(who, route.method, replace_all(target, "{comment}", comment), "{}");
        EXPECT_LT(reply.status, 500) << name;
        const bool was_refused =
            reply.status == 403 || reply.status == 404 || contains(reply.body, "id is taken");
        if (!was_refused || contains(reply.body, "its own way in")) passed.push_back(who);
        const bool is_in_course = admitted.contains(name) && !contains(admitted[name][0], "admin");
        if (who == "stranger" && is_in_course) {
          EXPECT_EQ(reply.status, 404) << name;
        }
      }
      EXPECT_EQ(join(passed, " "), admitted.contains(name) ? admitted[name][phase] : "unknown")
          << name << " at time " << phase;
    }
  }
}

TEST_F(CourseRoutes, TheDaemonsStaffSeeNothingOfACoursesWork) {
  hand_in_at("a", "2020-01-01 00:00");
  for (const char* route : {"submissions", "submissions?user=kim", "standings"})
    EXPECT_THAT(ask("admin", "GET", std::string("/api/v1/") + route).body,
                testing::Not(testing::HasSubstr("sum")));
  EXPECT_THAT(ask("admin", "GET", "/api/v1/submissions?problem=c%1Fa%1Fsum").body, testing::HasSubstr("[]"));
}

TEST_F(CourseRoutes, AnExamStaysHiddenWhileATeammateWritesIt) {
  home.write("teams.csv", "team,id\nred,kim\nred,lee\n");
  const std::string exam =
      "results: after_close\ncloses: " +
      format_utc(std::chrono::floor<std::chrono::seconds>(store_time(store)) - std::chrono::minutes(1));
  set_rules(exam + "\nteams: ../teams.csv\nextra_time: {lee: 1h}");
  hand_in_at("a", "2020-01-01 00:00");
  EXPECT_EQ(Json::parse(ask("kim", "GET", "/api/v1/submissions/1").body)["withheld"], true);
  ask("prof", "PATCH", "/api/v1/courses/c/assignments/a/grades/lee", R"({"extra_time": null})");
  EXPECT_EQ(Json::parse(ask("kim", "GET", "/api/v1/submissions/1").body)["score"], 100);
}

TEST_F(CourseRoutes, ExtraTimeStaysOnTopOfAnExtensionFromAnywhere) {
  home.write("sheet.csv",
             "Identifier,Full name,Email address,Grade,Due date\nParticipant 1,Kim,kim,,2020-01-05 12:00\n");
  const auto deadline = [&] {
    return Json::parse(ask("kim", "GET", "/api/v1/courses/c/assignments/a").body)["deadline"];
  };
  set_rules(
      "deadline: 2020-01-01 12:00\nextensions: {kim: 1d}\nextra_time: {kim: 30min}\nworksheet: ../sheet.csv");
  EXPECT_EQ(deadline(), "2020-01-05T12:30:59Z");
  ask("prof", "PATCH", "/api/v1/courses/c/assignments/a/grades/kim", R"({"extension": "7d"})");
  EXPECT_EQ(deadline(), "2020-01-08T12:30:59Z");
}

TEST_F(CourseRoutes, TeamsAreReadAsBatchReadsThem) {
  const auto size_of_team = [&](const std::string& rules) {
    set_rules(rules);
    return Json::parse(ask("kim", "GET", "/api/v1/courses/c/assignments/a").body)["team"].size();
  };
  home.write("roster.csv", "id,team\nkim,Team 1\nlee,team-1\n");
  EXPECT_EQ(size_of_team(""), 2);
  home.write("roster.csv", "id,team\nkim,-\nlee,-\n");
  EXPECT_EQ(size_of_team(""), 1);
  home.write("sheet.csv",
             "Identifier,Email address,Grade,Group\nParticipant 1,kim,,Red\nParticipant 2,lee,,Red\n");
  EXPECT_EQ(size_of_team("worksheet: ../sheet.csv"), 2);
}

TEST_F(CourseRoutes, AnOverrideFollowsItsProblemThroughARename) {
  const auto patch = [&](const std::string& problems) {
    return Json::parse(ask("prof", "PATCH", "/api/v1/courses/c/assignments/a/grades/kim",
                           R"({"problems": )" + problems + "}")
                           .body);
  };
  set_rules("");
  EXPECT_EQ(patch(R"({"sum": {"score": 40}})")["score"], 40);
  fs::copy(home / "sum", home / "total", fs::copy_options::recursive);
  home.write("c/a.yaml", "problems: [{problem: ../total, aliases: [sum]}]");
  publish_folder("c");
  EXPECT_EQ(patch("{}")["decision"]["problems"], Json::parse(R"({"total": {"score": 40}})"));
  EXPECT_EQ(patch(R"({"total": {"score": null}})")["score"], 0);
}

TEST_F(CourseRoutes, ACommentDoesNotBringBackAnOverrideThatWasRemoved) {
  home.write("c/overrides.yaml", "students: {kim: {problems: {sum: {score: 40}}}}");
  set_rules("overrides: overrides.yaml");
  const auto score_after = [&](const char* who, const std::string& change) {
    return Json::parse(ask(who, "PATCH", "/api/v1/courses/c/assignments/a/grades/kim", change).body)["score"];
  };
  for (const char* removal : {R"({"problems": {"sum": null}})", R"({"problems": null})"}) {
    EXPECT_EQ(score_after("prof", R"({"problems": {"sum": {"score": 30}}})"), 30);
    EXPECT_EQ(score_after("prof", removal), 0);
    EXPECT_EQ(score_after("ta", R"({"problems": {"sum": {"comment": "See me"}}})"), 0);
  }
}

TEST_F(CourseRoutes, ATeachersInvitationReachesNoAccountOutsideTheirCourses) {
  const auto invite = [&](const std::string& name) {
    return ask("prof", "POST", "/api/v1/courses/c/members/" + name + "/invitation").status;
  };
  home.write("other/roster.csv", "id\nshared\n");
  home.write("other/course.yaml", "{staff: {teachers: [stranger]}, roster: roster.csv}");
  publish_folder("other");
  home.write("roster.csv", "id\nadmin\nstranger\nkim\nshared\nnew\n");
  set_rules("");
  for (const char* name : {"admin", "stranger", "kim", "shared"}) EXPECT_EQ(invite(name), 403) << name;
  EXPECT_EQ(invite("new"), 201);
  set_password_hash(store, user_named(store, "new").value(), "known to prof");
  home.write("other/course.yaml", "staff: {teachers: [stranger, new]}");
  publish_folder("other");
  EXPECT_EQ(password_hash_of(store, "new"), "");
}

TEST_F(CourseRoutes, AFolderCannotTakeOverAnotherCoursesId) {
  home.write("copy/course.yaml", "{id: c, staff: {teachers: [stranger]}}");
  const CourseWatcher watcher({home / "copy"}, catalog, store, tools);
  EXPECT_EQ(ask("stranger", "GET", "/api/v1/courses/c").status, 404);
  EXPECT_EQ(ask("prof", "GET", "/api/v1/courses/c").status, 200);
}

TEST_F(CourseRoutes, LateDaysGoToTheEarlierDeadlineFirst) {
  set_rules("deadline: 2020-01-01 12:00\nlate: {penalty: 10%, per: 1d}");
  hand_in_at("a", "2020-01-03 11:00");
  hand_in_at("b", "2020-02-04 11:00");
  const Json later = Json::parse(ask("kim", "GET", "/api/v1/courses/c/assignments/b").body);
  EXPECT_EQ(Json({later["score"], later["late_days_spent"], later["late_days_left"]}), Json({80, 1, 0}));
  EXPECT_EQ(
      Json::parse(ask("ta", "GET", "/api/v1/courses/c/assignments/b/grades").body)["students"][1]["score"],
      80);
}

TEST_F(CourseRoutes, AGradeIsBlankWhileAnEarlierJudgeErrorMayTakeItsLateDays) {
  set_rules("deadline: 2020-01-01 12:00\nlate: {penalty: 10%, per: 1d}");
  hand_in_at("a", "2020-01-03 11:00", {.verdict = Verdict::judge_error});
  hand_in_at("b", "2020-02-04 11:00");
  const Json kim = Json::parse(ask("ta", "GET", "/api/v1/courses/c/assignments/b/grades/kim").body);
  EXPECT_EQ(Json({kim["score"], kim["status"]}), Json({nullptr, "unresolved"}));
  EXPECT_THAT(kim.dump(), testing::HasSubstr("depend on an earlier assignment"));
}

TEST_F(CourseRoutes, TheTimeOfReceiptCountsAndWaitingWorkSaysForWhat) {
  const Instant now = std::chrono::floor<std::chrono::seconds>(store_time(store));
  set_rules("closes: " + format_utc(now - std::chrono::seconds(100)));
  Request request{"POST",
                  "/api/v1/submissions?course=c&assignment=a&problem=sum&filename=a.c",
                  {{"authorization", "Bearer " + tokens["kim"]}},
                  "x"};
  EXPECT_EQ(make_handlers(service).handle(request).status, 403);
  request.received -= std::chrono::seconds(200);
  EXPECT_EQ(make_handlers(service).handle(request).status, 202);
  EXPECT_THAT(ask("kim", "GET", "/api/v1/submissions/1").body,
              testing::HasSubstr("a worker with its language, c; there is none"));
  const Json kim = Json::parse(ask("ta", "GET", "/api/v1/courses/c/assignments/a/grades/kim").body);
  EXPECT_EQ(Json({kim["score"], kim["status"]}), Json({nullptr, "unresolved"}));
}

TEST_F(CourseRoutes, TheStandingsTellWaitingWorkFromJudgeErrorsAndFromNone) {
  publish_problem(store, {"sum", "{}", "{}"}, snapshot());
  for (const char* who : {"kim", "lee"})
    ask(who, "POST", "/api/v1/submissions?problem=sum&filename=a.c", "x");
  finish_job(store, claim_job(store, {.name = "w", .languages = {"c"}}, JobKind::judge).value(), Grade());
  EXPECT_THAT(ask("admin", "GET", "/api/v1/standings.csv").body,
              testing::HasSubstr("gone,,\r\nkim,,JE\r\nlee,,waiting\r\n"));
}

TEST_F(CourseRoutes, BatchTakesTheCoursesTimeZoneAndNothingAfterTheClose) {
  set_rules("closes: 2020-01-01 12:00\nextra_time: {lee: 1h}\ntimes: ../times.csv");
  home.write("times.csv", "id,time\nkim,2020-01-01 12:30\nlee,2020-01-01 12:30\n");
  hand_in({{"kim.c", support::kRightSum}, {"lee.c", support::kRightSum}});
  assignment = home / "c/a.yaml";
  batch();
  EXPECT_EQ(scores(), "kim=0 lee=100");
  EXPECT_THAT(student("kim")["notes"].dump(), testing::HasSubstr("after the close"));

  set_rules("deadline: 2020-01-01 12:00\nlate: {penalty: 10%}\ntimes: ../times.csv");
  EXPECT_THAT(batch()["notes"].dump(), testing::HasSubstr("late days are not spent here"));
}

}  // namespace

}  // namespace grader
