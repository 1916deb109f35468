#include "tests/support/cli.h"

namespace support {
namespace {

using Verdicts = Cli;
const std::string kPrintSum = R"(printf("%d\n", a + b);)";

TEST_F(Verdicts, AcceptedCarriesEveryPromisedField) {
  const Json grade = submit("sum.c", kRightSum);
  EXPECT_EQ(grade["problem"], "sum");
  EXPECT_EQ(grade["language"], "c");
  EXPECT_EQ(grade["score"], 100);
  EXPECT_EQ(grade["max_score"], 100);
  EXPECT_EQ(grade["compile_log"], "");
  EXPECT_GT(grade["memory_kib"], 0);
  EXPECT_EQ(verdicts_of(grade), "AC AC AC");
  EXPECT_EQ(grade["tests"][0]["name"], "sample/1");
  for (const char* key : {"group", "time_ms", "wall_ms", "memory_kib", "message"}) {
    EXPECT_TRUE(grade["tests"][0].contains(key)) << key;
  }
}

TEST_F(Verdicts, WrongAnswerStopsUnlessAllIsAsked) {
  const std::string source = c_program(R"(printf("%d\n", a == 10 ? 7 : a + b);)");
  const Json grade = submit("sum.c", source);
  EXPECT_EQ(verdicts_of(grade), "AC WA SKIP");
  EXPECT_EQ(message_of(grade), "line 1: expected '30', found '7'");
  EXPECT_EQ(grade["score"], 0);
  EXPECT_EQ(verdicts_of(submit("sum.c", source, {"--all"})), "AC WA AC");
}

TEST_F(Verdicts, TheFirstFailureInTestOrderWinsHoweverManyRunAtOnce) {
  const Json grade =
      submit("sum.c", c_program("if (a == 1) { usleep(300000); return 0; } abort();"), {"--jobs", "3"});
  EXPECT_EQ(grade["verdict"], "WA");
  EXPECT_EQ(verdicts_of(grade), "WA SKIP SKIP");
}

TEST_F(Verdicts, TimeLimitIsOnCpuTime) {
  describe("limits: {time: 400ms}");
  const auto burning = [](int ms) {
    return c_program("while (a == 1 && clock() < " + std::to_string(ms) + " * 1000L) {}" + kPrintSum);
  };
  EXPECT_EQ(submit("sum.c", burning(330))["verdict"], "AC");
  EXPECT_EQ(submit("sum.c", c_program("if (a == 1) usleep(700000);" + kPrintSum))["verdict"], "AC");
  const Json endless = submit("sum.c", burning(100'000));
  EXPECT_EQ(endless["verdict"], "TLE");
  EXPECT_THAT(message_of(endless), HasSubstr("of CPU time; the limit is 400 ms"));

  const Outcome borderline = grader({"submit", sum, home.write("slow.c", burning(470)), "--verbose"});
  EXPECT_THAT(borderline.out, HasSubstr("TLE  time limit exceeded on sample/1"));
  EXPECT_THAT(borderline.err, HasSubstr("running it again alone"));
}

TEST_F(Verdicts, ABlockedProgramEndsAndIsConfirmedAloneOnce) {
  describe("limits: {time: 10ms}");
  const Outcome outcome =
      grader({"submit", sum, home.write("wait.c", c_program("pause();")), "--all", "-v", "-j1", "--json"});
  EXPECT_EQ(verdicts_of(outcome.json()), "TLE TLE TLE");
  EXPECT_THAT(message_of(outcome.json()), HasSubstr("still waiting"));
  EXPECT_THAT(outcome.err, HasSubstr("running it again alone"));
  EXPECT_EQ(outcome.err.find("again alone"), outcome.err.rfind("again alone"));
}

TEST_F(Verdicts, MemoryOveruseIsNeverACrash) {
  for (const char* accounting : {"auto", "watchdog"}) {
    configure(std::string("sandbox: {accounting: ") + accounting + "}");
    const Json heap = submit(
        "sum.c",
        c_program("volatile char* p = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 999) p[i] = 1;"));
    EXPECT_EQ(heap["verdict"], "MLE");
    EXPECT_THAT(message_of(heap), HasSubstr("the limit is 64 MiB"));
    EXPECT_EQ(submit("sum.c", "char big[500 << 20];" +
                                  c_program("memset(big, a, sizeof big); return big[b];"))["verdict"],
              "MLE");
    EXPECT_EQ(submit("sum.c", "int f(int n) { volatile int x = n; return f(n + 1) + x; }" +
                                  c_program("return f(a);"))["verdict"],
              "MLE");
  }
  EXPECT_EQ(
      submit("sum.cpp",
             "#include <vector>\nint main() { std::vector<char> v(1L << 50, 1); return v[9]; }")["verdict"],
      "MLE");
  EXPECT_EQ(submit("sum.py", "x = [0] * 10**14")["verdict"], "MLE");
  EXPECT_EQ(
      submit("Main.java",
             "class Main { public static void main(String[] s) { var x = new long[99999999]; } }")["verdict"],
      "MLE");
}

TEST_F(Verdicts, StaticArraysTooLargeToLoadAreAMemoryVerdict) {
  if (read("/proc/sys/vm/overcommit_memory") == "1\n") GTEST_SKIP() << "this machine maps any size";
  const std::string source = "char big[1L << 44];" + c_program("big[a] = 1; return big[b];");
  EXPECT_EQ(verdicts_of(submit("sum.c", source)), "MLE SKIP SKIP");

  // Linked dynamically it does build, and it is the kernel that refuses it.
  home.write("plugins/language/dynamic/plugin.yaml",
             "{extensions: [.dyn], compile: [gcc, -xc, '{main}'], run: ['{program}/a.out'], self_test: 'int "
             "puts(); int main() { puts(\"42\"); }'}");
  const Json grade = submit("sum.dyn", source);
  EXPECT_EQ(grade["verdict"], "MLE") << grade["compile_log"];
  EXPECT_THAT(message_of(grade), HasSubstr("has static arrays of"));
}

TEST_F(Verdicts, ACrashIsNotAMemoryVerdictWithoutEvidence) {
  const Json exited = submit("sum.c", c_program("exit(137);"));
  EXPECT_EQ(exited["verdict"], "RE");
  EXPECT_EQ(message_of(exited), "exited with status 137");
  EXPECT_EQ(submit("sum.c", c_program("raise(SIGKILL);"))["verdict"], "RE");
  const Json crashed =
      submit("sum.c", "char unused[500 << 20];" + c_program("unused[a] = 1; *(volatile int*)0 = unused[b];"));
  EXPECT_EQ(crashed["verdict"], "RE");
  EXPECT_THAT(message_of(crashed), HasSubstr("segmentation fault"));
  EXPECT_THAT(message_of(submit("sum.c", c_program("return a / (b - 2);"))), HasSubstr("division by zero"));
}

TEST_F(Verdicts, RightOutputDoesNotCountAfterACrash) {
  const Json grade = submit("sum.c", c_program(kPrintSum + "fflush(stdout); return 3;"));
  EXPECT_EQ(grade["verdict"], "RE");
  EXPECT_EQ(grade["score"], 0);
}

TEST_F(Verdicts, RecursionAMillionDeepPasses) {
  describe("limits: {time: 5s, memory: 256MiB}");
  EXPECT_EQ(submit("sum.c", "int f(int n) { volatile int x[8] = {0}; return n ? f(n - 1) + x[1] : 0; }" +
                                c_program("a += f(1000000);" + kPrintSum))["verdict"],
            "AC");
  EXPECT_EQ(submit("Main.java", R"(class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }
      public static void main(String[] s) { var in = new java.util.Scanner(System.in);
      System.out.println(in.nextInt() + in.nextInt() + f(1000000) - 1000000); } })")["verdict"],
            "AC");
}

TEST_F(Verdicts, ALimitThatIsHitIsNamed) {
  const Json threads = submit("a.py",
                              "import threading, time\nfor _ in range(99): "
                              "threading.Thread(target=time.sleep, args=[9], daemon=True).start()");
  EXPECT_THAT(message_of(threads), testing::ContainsRegex("limit (of|is) 64"));
  const Json table = submit("a.c", "int table[200000000] = {1};" + c_program("return table[a];"));
  EXPECT_THAT(table["compile_log"],
              testing::AllOf(HasSubstr("array with an initialiser"), Not(HasSubstr("bug report"))));
}

TEST_F(Verdicts, EndlessOutputStopsAtTheCap) {
  describe("limits: {output: 1MiB}");
  const Json grade = submit("sum.c", c_program(R"(for (;;) puts("3");)"));
  EXPECT_EQ(grade["verdict"], "OLE");
  EXPECT_THAT(message_of(grade), HasSubstr("1 MiB"));
}

TEST_F(Verdicts, ControlCharactersNeverReachTheTerminal) {
  const fs::path file =
      home.write("sum.c", "#warning \x1b[2J\n" +
                              c_program(R"(printf("\033[2J\xff\a"); fputs("\033]0;x\r\xc2\x9b", stderr);)"));
  const Outcome outcome = grader({"submit", sum, file});
  EXPECT_THAT(outcome.out, HasSubstr(R"(found '\x1b[2J\xff\x07')"));
  EXPECT_THAT(outcome.out, HasSubstr(R"(\x1b]0;x\x0d\xc2\x9b)"));
  EXPECT_EQ((outcome.out + outcome.err).find_first_of("\x1b\a\r\xff\x9b"), std::string::npos);
  EXPECT_EQ(grader({"submit", sum, file, "--json"}).json()["verdict"], "WA");
}

TEST_F(Verdicts, ACompilerHasLimitsToo) {
  configure("compile: {time: 1s, memory: 256MiB}");
  const Json hungry = submit("sum.c", "#include \"/dev/zero\"\n");
  EXPECT_EQ(hungry["verdict"], "CE");
  std::string doubling = "#define M0 (1+1)\n";
  for (int i = 1; i < 40; ++i)
    doubling += "#define M" + std::to_string(i) + " (M" + std::to_string(i - 1) + "+M" +
                std::to_string(i - 1) + ")\n";
  const Json busy = submit("sum.c", doubling + "int x = M39;");
  EXPECT_EQ(busy["verdict"], "CE");
  EXPECT_THAT(busy["compile_log"], HasSubstr("the limit is"));
}

TEST_F(Verdicts, NeitherCompilerNorProgramReachesTheAnswers) {
  for (const char* isolation : {"auto", "landlock"}) {
    configure(std::string("sandbox: {isolation: ") + isolation + "}");
    if (grader({"problems", sum}).status == 3) continue;  // a kernel without Landlock
    const Json included = submit("sum.c", "#include \"" + sum + "/reference.c\"\n");
    EXPECT_EQ(included["verdict"], "CE");
    EXPECT_EQ(submit("sum.py", "print(open('" + sum + "/testdata/sample/1.ans').read())")["verdict"], "RE");
  }
}

TEST_F(Verdicts, AnswersInsideAToolchainStayOutOfReach) {
  home.write("tool.txt", "1");
  home.write("plugins/language/wide/plugin.yaml",
             "extensions: [.wide]\npaths: [" + home.path().string() +
                 "]\nrun: [python3, '{program}/{main}']\nself_test: print(42)\n");
  const auto reading = [&](const std::string& file) {
    return submit("x.wide", "open('" + file + "'); print(3)")["tests"][0]["verdict"];
  };
  EXPECT_EQ(reading(home / "tool.txt"), "AC");
  EXPECT_EQ(reading(sum + "/testdata/sample/1.ans"), "RE");
  EXPECT_EQ(reading(sum + "/reference.c"), "RE");
}

TEST_F(Verdicts, AProblemsOwnCheckerDecidesAndItsFailureIsNotScored) {
  home.write("sum/testlib.py",
             "import sys\nif abs(int(open(sys.argv[2]).read()) - int(open(sys.argv[3]).read())) > 1: "
             "sys.exit('too far')");
  home.write("sum/kattis.py",
             "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('too far')\n"
             "sys.exit(42 if abs(int(input()) - int(open(sys.argv[2]).read())) <= 1 else 43)");
  for (const std::string convention : {"testlib", "kattis"}) {
    describe("checker: {program: " + convention + ".py, convention: " + convention + "}");
    EXPECT_EQ(submit("sum.c", c_program(R"(printf("%d", a + b + 1);)"))["verdict"], "AC");
    EXPECT_EQ(message_of(submit("sum.c", c_program(R"(printf("%d", a + b + 2);)"))), "too far");
  }
  home.write("sum/kattis.py", "while True: print('x' * 99999, file=open('log', 'a'))");
  const Json broken = submit("sum.c", kRightSum);
  EXPECT_EQ(broken["verdict"], "JE");
  EXPECT_TRUE(broken["score"].is_null());
  EXPECT_THAT(broken["message"], HasSubstr("the checker"));
  describe("checker: {program: testlib.py, convention: testlib}");
  home.write("sum/testlib.py", "misspelt()");
  EXPECT_EQ(submit("sum.c", kRightSum)["verdict"], "JE");
}

}  // namespace
}  // namespace support
