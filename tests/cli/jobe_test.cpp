#include "tests/support/daemon.h"

namespace support {
namespace {

class Jobe : public Daemon {
 protected:
  Jobe() {
    configure(settings + "server: {jobe_users: [teacher, kim]}");
    serve();
  }

  grader::HttpReply ask(const std::string& method, const std::string& path, const Json& body = nullptr,
                        const std::string& who = "teacher") {
    return grader::http_request(method, url + "/jobe/index.php/restapi/" + path,
                                {"X-API-KEY: " + tokens[who], "Content-Type: application/json"},
                                body.is_null() ? "" : body.dump());
  }

  static Json spec(const std::string& language, const std::string& source, Json more = Json::object()) {
    more.update({{"language_id", language}, {"sourcecode", source}});
    return {{"run_spec", more}};
  }

  Json run(const std::string& language, const std::string& source, const Json& more = Json::object()) {
    return Json::parse(ask("POST", "runs", spec(language, source, more)).body);
  }

  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return grader::contains(ask("GET", "languages").body, "python3"); }));
  }
};

TEST_F(Jobe, RunsHaveJobesOutcomes) {
  const Json right =
      run("c", "#include <stdio.h>\nint main(void) { putchar(getchar() + 1); return 0; }", {{"input", "a"}});
  EXPECT_EQ(right["outcome"], 15) << right;
  EXPECT_EQ(right["stdout"], "b");
  EXPECT_EQ(run("c", "int main(void) { int unused; }")["outcome"], 11) << "warnings are errors by default";
  EXPECT_EQ(run("python3", "1 / 0")["outcome"], 12);
  EXPECT_EQ(run("python3", "while True: pass", {{"parameters", {{"cputime", 1}}}})["outcome"], 13);
  EXPECT_EQ(run("python3", "!** TESTING OVERLOAD EXCEPTION **!")["outcome"], 21);
}

TEST_F(Jobe, ATemplateCanStartACompilerAndItsProgram) {
  const Json result = run("python3", R"(import subprocess
open("a.c", "w").write("int main(void) { return 7; }")
subprocess.run(["gcc", "a.c"], check=True)
print(subprocess.run("./a.out").returncode))");
  EXPECT_EQ(result["stdout"], "7\n") << result;
}

TEST_F(Jobe, SupportFilesAreAskedForAndBelongToTheirKey) {
  const Json request = spec("python3", "print(open('data.txt').read())",
                            {{"file_list", Json::array({Json::array({"0123456789", "data.txt"})})}});
  EXPECT_EQ(ask("POST", "runs", request).status, 404);
  EXPECT_EQ(ask("PUT", "files/0123456789", {{"file_contents", "!"}}).status, 400);
  EXPECT_EQ(ask("PUT", "files/0123456789", {{"file_contents", "aGk="}}).status, 204);
  EXPECT_EQ(Json::parse(ask("POST", "runs", request).body)["stdout"], "hi\n");
  EXPECT_EQ(ask("POST", "runs", request, "kim").status, 404);
}

TEST_F(Jobe, NeedsAKeyAndTheSettingAndRefusesBadRequests) {
  EXPECT_EQ(ask("GET", "languages", nullptr, "nobody").status, 403);
  EXPECT_EQ(ask("POST", "runs", spec("python3", "pass"), "lee").status, 403) << "a user who is not listed";
  for (const Json& request : {spec("cobol", "x"), spec("c", "x", {{"sourcefilename", "../a.c"}}),
                              spec("c", "x", {{"parameters", {{"cputime", 999}}}}), Json::object()})
    EXPECT_EQ(ask("POST", "runs", request).status, 400) << request;
  configure(settings);
  serve();
  EXPECT_EQ(ask("GET", "languages").status, 404);
}

}  // namespace
}  // namespace support
