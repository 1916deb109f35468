#include "tests/support/course_daemon.h"

namespace support {
namespace {

class Runs : public CourseDaemon {
 protected:
  Json run_at(const std::string& who, const std::string& path, const Json& body = Json::object()) {
    Json queued;
    EXPECT_TRUE(eventually([&] {
      return (queued = Json::parse(send(who, "POST", "/api/v1/" + path, body.dump()).body)).contains("id");
    })) << queued;
    const std::string run = "runs/" + queued.at("id").dump();
    EXPECT_TRUE(eventually([&] { return get(who, run)["status"] == "done"; }));
    EXPECT_TRUE(get("lee", run).contains("error"));
    return get(who, run).at("result");
  }
  Json run(const std::string& source, const Json& input = nullptr) {
    const Json file{{"name", "a.py"}, {"text", source}};
    return run_at("kim", "runs?course=cs101&assignment=hw1&problem=sum",
                  {{"files", Json::array({file})}, {"input", input}});
  }
};

TEST_F(Runs, SpendNoAttemptAndGiveNoAnswerInAnExam) {
  home.write("sum/right.py", "print(sum(map(int, input().split())))");
  describe("reference: right.py");
  serve_course();
  const Json samples = run("print(3)")["cases"];
  ASSERT_EQ(samples.size(), 1U);
  EXPECT_EQ(samples[0]["verdict"], "AC");
  EXPECT_EQ(run("print(3)", "40 2\r\n")["cases"][0]["expected"], "42\n");
  EXPECT_EQ(get("kim", kHomework)["problems"][0]["attempts"], 0);

  set_homework("results: after_close\ncloses: " + in_seconds(3600));
  const Json blind = run("print(3)", "40 2\n")["cases"][0];
  EXPECT_EQ(blind["expected"], nullptr);
  EXPECT_EQ(blind["verdict"], "SKIP");
  EXPECT_EQ(blind["actual"], "3\n");
}

TEST_F(Runs, KeepHiddenTestsFromStudents) {
  home.write("sum/testdata/secret/z.in", "1 1\n");
  home.write("sum/testdata/secret/z.ans", "2\n");
  home.write("sum/testdata/secret/z.args", "hidden-word\n");
  serve_course();
  EXPECT_EQ(run("import sys\nprint(sys.argv[1:])", "")["cases"][0]["actual"], "[]\n");

  const std::string tests =
      "submissions/" + judged("kim", c_program("puts(\"3\");"))["id"].dump() + "/tests/";
  EXPECT_EQ(run_at("kim", tests + "0/runs")["cases"][0]["input"], "1 2\n");
  EXPECT_EQ(send("kim", "POST", "/api/v1/" + tests + "1/runs").status, 403);
  EXPECT_EQ(send("lee", "POST", "/api/v1/" + tests + "0/runs").status, 404);
  EXPECT_EQ(run_at("ta", tests + "1/runs")["cases"][0]["verdict"], "WA");
}

TEST_F(Daemon, TheBestScoreOutlastsAnyNumberOfLaterSubmissions) {
  configure(settings + "server: {burst: 1000}");
  serve();
  result_of("kim", post("kim", c_program("printf(\"%d\", a + b);")));
  for (int i = 0; i < 501; ++i) post("kim", "(", "a.py");
  EXPECT_EQ(get("kim", "problems")["problems"][0]["best"]["score"], 100);
  EXPECT_THAT(send("kim", "POST", "/api/v1/submissions?problem=sum&filename=a.zip", "PK").body,
              HasSubstr("not an archive"));
}

TEST_F(Daemon, AZipIsTakenAsOnTheCommandLineAndTheEditorCanAskWhatItHolds) {
  serve();
  const std::string zip =
      zipped({{"work/sum.c", kRightSum}, {"work/sum", "\177ELF" + kBinary}, {"work/old.c", "// \xE9\n"}});
  EXPECT_EQ(result_of("kim", post("kim", zip, "work.zip"))["verdict"], "AC");
  const std::string target = "/api/v1/intake?problem=sum&language=python&filename=work.zip";
  const Json taken = Json::parse(send("kim", "POST", target, zip).body);
  EXPECT_EQ(taken["language"], "c");
  EXPECT_EQ(taken["files"], Json::array({{{"name", "sum.c"}, {"text", kRightSum}}}));
  EXPECT_EQ(taken["undecoded"], Json::array({"old.c"}));
  EXPECT_EQ(Json::parse(send("kim", "POST", target + "&encoding=windows-1252", zip).body)["files"][0]["text"],
            "// é\n");
}

TEST_F(Daemon, AStatementLinksOnlyToWebPages) {
  add_files({{"statement.md",
              "[a](JavaScript:alert(1)) [b](&#106;avascript:alert(1)) ![c](javascript:alert(1)) "
              "[d](https://example.edu/)"}});
  serve();
  result_of("kim", post("kim", kRightSum));
  EXPECT_THAT(get("kim", "problems/sum")["statements"][0]["html"],
              testing::AllOf(HasSubstr("href=\"https://example.edu/\""), Not(HasSubstr("alert"))));
}

}  // namespace
}  // namespace support
