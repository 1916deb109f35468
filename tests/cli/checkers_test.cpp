#include "tests/support/cli.h"

namespace support {
namespace {

class Checkers : public Cli {
 protected:
  /// A Python program as the problem's checker or interactor.
  void use(const std::string& role, const std::string& convention, const std::string& code,
           const std::string& more = "") {
    home.write("sum/" + role + ".py", "import sys, time\n" + code + "\n");
    describe("limits: {time: 300ms}\n" + role + ": {program: " + role + ".py, convention: " + convention +
             more + "}\n");
  }
  Json run(const std::string& body) { return submit("a.c", c_program(body)); }
};

TEST_F(Checkers, BundledOnesAreChosenAndTunedInTheDescriptor) {
  const std::string nearly = R"(printf("%.4f\n", a + b + 0.0004);)";
  for (const auto& [checker, body, verdict] : std::vector<std::tuple<std::string, std::string, std::string>>{
           {"float", nearly, "WA"},
           {"{plugin: float, absolute: 1e-3}", nearly, "AC"},
           {"{relative: 1e-3}", nearly, "WA"},  // nothing is relatively near to 0
           {"lines", R"(printf("%d \r\n\n", a + b);)", "AC"},
           {"lines", R"(printf("\n%d\n", a + b);)", "WA"},
           {"exact", R"(printf("%d", a + b);)", "WA"}}) {
    describe("checker: " + checker);
    EXPECT_EQ(run(body)["verdict"], verdict) << checker << body;
  }
  describe("checker: {plugin: float, arguments: float_tolerance}");
  expect_refusal({"problems", sum}, "needs a number after it");
}

TEST_F(Checkers, PartialScoresCountInBothConventions) {
  use("checker", "testlib", "print('points 0.25 so-so', file=sys.stderr); sys.exit(7)");
  Json grade = submit("a.c", kRightSum);
  EXPECT_EQ(grade["score"], 25);
  EXPECT_EQ(verdicts_of(grade), "WA WA WA");
  use("checker", "testlib", "print('points 8', file=sys.stderr); sys.exit(7)", ", out_of: 8");
  EXPECT_EQ(submit("a.c", kRightSum)["verdict"], "AC");
  use("checker", "testlib", "print('partially correct (3) few', file=sys.stderr); sys.exit(3)");
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 3);
  use("checker", "kattis", "open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5'); sys.exit(42)");
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 50);
  EXPECT_EQ(run("return 1;")["score"], 0) << "only a run that ends normally scores";
}

TEST_F(Checkers, NonsenseIsAJudgeErrorThatSaysWhat) {
  const std::string write = "def put(name, text): open(sys.argv[3] + name, 'w').write(text)\n";
  for (const auto& [convention, code, cause] : std::vector<std::tuple<std::string, std::string, std::string>>{
           {"testlib", "print('points 2', file=sys.stderr); sys.exit(7)", "full marks are 1"},
           {"testlib", "sys.exit(7)", "no 'points' line"},
           {"kattis", write + "put('score.txt', 'nan'); sys.exit(42)", "'nan' as a score"},
           {"kattis", write + "put('score.txt', '1'); put('score_multiplier.txt', '1'); sys.exit(42)",
            "wrote both"},
           {"kattis", write + "put('score.txt', '5'); sys.exit(43)", "that it rejected"},
           {"kattis", write + "put('nextpass.in', '1 1'); sys.exit(42)", "more passes"}}) {
    use("checker", convention, code);
    const Json grade = submit("a.c", kRightSum);
    EXPECT_TRUE(grade["score"].is_null()) << code;
    EXPECT_THAT(grade["message"].get<std::string>(), HasSubstr(cause));
  }
}

const std::string kAsk = R"(
a, b = map(int, open(sys.argv[1]).read().split())
print(a, b, flush=True)
right = sys.stdin.readline().strip() == str(a + b)
)";

TEST_F(Checkers, InteractionGivesEachVerdictInBothConventions) {
  for (const auto& [convention, end] :
       {std::pair{"kattis", "sys.exit(42 if right else 43)"}, {"testlib", "sys.exit(0 if right else 1)"}}) {
    use("interactor", convention, kAsk + end);
    EXPECT_EQ(submit("a.c", kRightSum)["verdict"], "AC");
    EXPECT_EQ(run(R"(puts("0");)")["verdict"], "WA");
    EXPECT_EQ(run("abort();")["verdict"], "RE");
    EXPECT_EQ(run("for (;;);")["verdict"], "TLE");
    EXPECT_EQ(run(R"(printf("%d\n", a + b); fflush(stdout); abort();)")["verdict"], "RE");
    EXPECT_EQ(run(R"(puts("0"); fflush(stdout); if (scanf("%d", &a) != 1) abort();)")["verdict"], "WA")
        << "the earlier rejection wins";
    EXPECT_EQ(run(R"(for (;;) puts("0");)")["verdict"], "WA");
  }
}

TEST_F(Checkers, ASolutionCannotBreakTheInteractorButABrokenOneIsAJudgeError) {
  use("interactor", "kattis", "print('1 2 ' * 1000000, flush=True); sys.exit(43)");
  EXPECT_EQ(run("")["verdict"], "WA") << "it wrote to a program that had ended";
  use("interactor", "kattis", "print('1 2', flush=True); input(); sys.exit(42)");
  EXPECT_EQ(run("abort();")["verdict"], "RE") << "it crashed at the end of its input";
  use("interactor", "kattis", "raise ValueError()");
  EXPECT_EQ(run("abort();")["verdict"], "JE");
  use("interactor", "kattis", "while True: pass", ", limits: {time: 300ms}");
  EXPECT_THAT(submit("a.c", kRightSum)["message"].get<std::string>(),
              HasSubstr("the interactor was stopped"));
}

TEST_F(Checkers, FloodingTheInteractorIsTheProgramsFault) {
  use("interactor", "kattis", "print('1 2', flush=True); sys.stdin.read(); sys.exit(42)",
      ", limits: {memory: 128MiB}");
  EXPECT_THAT(run(R"(static char line[1 << 16]; for (;;) write(1, line, sizeof line);)")["verdict"],
              testing::AnyOf("OLE", "TLE"));
}

TEST_F(Checkers, ATestlibInteractorHandsItsFileToTheChecker) {
  use("interactor", "testlib",
      "print(open(sys.argv[1]).read(), flush=True); open(sys.argv[2], 'w').write('got ' + input())");
  describe(
      "reference: reference.c\nchecker: tokens\ninteractor: {program: interactor.py, convention: testlib}");
  ASSERT_EQ(grader({"regen", sum}).status, 0);
  EXPECT_EQ(read(home / "sum/testdata/sample/1.ans"), "got 3");
  EXPECT_EQ(submit("a.c", kRightSum)["verdict"], "AC");
  EXPECT_EQ(message_of(run(R"(puts("4");)")), "line 1: expected '3', found '4'");
}

}  // namespace
}  // namespace support
