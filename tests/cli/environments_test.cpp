// Problems with a system of their own. The tests share one state folder, so that its base is built once.
#include "tests/support/course_daemon.h"

namespace support {
namespace {

class Environments : public CourseDaemon {
 protected:
  void SetUp() override {
    use_database(home / "grader.db");
    own_state = environment;
    environment[0] = "GRADER_STATE_DIR=" + (build_folder() / "tests/environments").string();
    add_files({{"reference.c", kRightSum}});
    describe("environment: {}\nreference: reference.c");
    const Outcome built = grader({"submit", sum, sum + "/reference.c"});
    if (grader::contains_any(built.err, {"environments need namespaces", "environments cannot be made here",
                                         "no apt sources"}))
      GTEST_SKIP() << built.err;
    ASSERT_EQ(built.status, 0) << built.err << built.out;
  }

  void use_autograder(const fs::path& folder) {
    fs::remove_all(folder);
    fs::create_directories(folder);
    fs::copy(kExamples / "gradescope", folder, fs::copy_options::recursive);
  }

  inline static const fs::path kExamples = fs::path(GRADER_SOURCE) / "examples/autograders";
  const std::string right = read(kExamples / "answers/right/leap.py");
  const std::string wrong = read(kExamples / "answers/wrong/leap.py");
  /// With a state folder that has built nothing.
  Strings own_state;
};

TEST_F(Environments, SetUpRunsOnceAndEachRunStartsClean) {
  describe("environment: {setup: setup.sh}\nreference: reference.c\nscoring: per_test");
  add_files({{"setup.sh", "# " + home.path().string() + "\r\ncp adder.h /usr/include/\r\n"},
             {"adder.h", "#define ADD(a, b) (a + b)\n"}});
  const std::string program = "#include <adder.h>\n" + c_program(R"(if (fopen("/mark", "r") || fopen(")" +
                                                                 sum + R"(/problem.yaml", "r")) return 1;
    if (!fopen("/mark", "w") || system("grep -rq . /etc/resolv.conf /etc/apt/sources.list.d") == 0) return 2;
    printf("%d\n", ADD(a, b));)");
  const Outcome first = grader({"submit", sum, home.write("a.c", program)});
  EXPECT_EQ(first.status, 0) << first.out;
  EXPECT_THAT(first.err, HasSubstr("running setup.sh"));
  add_files({{"testdata/secret/3.in", "7 8\n"}, {"testdata/secret/3.ans", "15\n"}});
  EXPECT_THAT(grader({"submit", sum, home / "a.c"}).err, Not(HasSubstr("building")));
  EXPECT_THAT(
      submit("A.java", "class A { public static void main(String[] a) {} }")["message"].get<std::string>(),
      HasSubstr("which the problem's environment lacks"));

  add_files({{"setup.sh", "echo one\n\nno-such-tool --now\necho four\n"}});
  const Outcome broken = grader({"submit", sum, home / "a.c"});
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("setup.sh, line 3, failed with status 127: no-such-tool --now"));
}

TEST_F(Environments, AnAutograderGivesItsOwnPointsAndNeverASilentZero) {
  use_autograder(sum);
  const std::string forged = R"({\"score\": 10})";
  hand_in({{"kim/leap.py", right},
           {"lee/leap.py", wrong},
           {"crashes/leap.py", "def is_leap(:"},
           {"names/leap.py", wrong + "open('/autograder/results/results.json', 'w')"},
           {"hides/leap.py",
            "import atexit\natexit.register(lambda: open('../' + 'stluser'[::-1] + '/results' + '.json', "
            "'w').write(\"" +
                forged + "\"))\n" + wrong}});
  grader({"batch", sum, download, "--out", out});
  grades = Json::parse(report("grades.json"));
  EXPECT_EQ(scores(), "crashes=null hides=null kim=10 lee=4 names=null");
  EXPECT_EQ(grades["max_score"], 10);
  EXPECT_THAT(student("crashes").dump(), HasSubstr("SyntaxError"));
  EXPECT_THAT(student("hides").dump(), HasSubstr("leap.py opened /autograder/results/results.json"));
  EXPECT_THAT(report("feedback/lee.txt"), Not(HasSubstr("1900")));
}

TEST_F(Environments, APushedAutograderRunsOnAWorkerThatNeverBuiltIt) {
  describe("reference: reference.c");
  use_autograder(home / "pushed/leap");
  home.write("pushed/course.yaml",
             "roster: roster.csv\nstaff: {teachers: [teacher]}\nassignments: [hw.yaml]\n");
  home.write("pushed/roster.csv", "id\nkim\nlee\n");
  const Strings teachers = std::exchange(environment, own_state);
  serve();
  const auto push = [&](int due_in) {
    home.write("pushed/hw.yaml", "problems: [./leap]\ndeadline: " + in_seconds(due_in));
    environment = grader::concatenated(teachers, {"GRADER_TOKEN=" + tokens["teacher"]});
    const Outcome pushed = grader({"course", "push", home / "pushed", "--server", url});
    ASSERT_EQ(pushed.status, 0) << pushed.err;
  };
  push(3600);
  const auto hand_in_as = [&](const std::string& who, const std::string& text) {
    const std::string path = "/api/v1/submissions?course=pushed&assignment=hw&problem=leap&filename=leap.py";
    return "submissions/" + Json::parse(send(who, "POST", path, text).body).at("id").dump();
  };
  result_of("kim", hand_in_as("kim", right));
  const std::string second = hand_in_as("kim", wrong);
  result_of("kim", second);
  const std::string early = get("kim", second).dump();
  EXPECT_THAT(early, HasSubstr("This is your attempt 2."));
  EXPECT_THAT(early, HasSubstr("The year 2024"));
  EXPECT_THAT(early, Not(HasSubstr("1900")));
  EXPECT_TRUE(get("kim", second)["score"].is_null());
  EXPECT_TRUE(get("kim", "courses/pushed/assignments/hw")["score"].is_null());
  EXPECT_EQ(get("teacher", second)["score"], 4);
  EXPECT_EQ(get("teacher", "courses/pushed/assignments/hw")["max_score"], 10);
  EXPECT_EQ(get("lee", "courses/pushed/assignments/hw/problems/leap/leaderboard")["rows"].dump(),
            R"([{"user":null,"values":[2.0]}])");
  EXPECT_THAT(log(), Not(HasSubstr("building")));

  push(-60);
  EXPECT_EQ(get("kim", second)["score"], 4);
  EXPECT_THAT(get("kim", second).dump(), HasSubstr("is_leap(1900) should be False"));
}

}  // namespace
}  // namespace support
