#include "tests/support/classroom.h"

namespace support {
namespace {

using Builds = Classroom;

TEST_F(Builds, OurMainRunsWhateverTheStudentsIsCalled) {
  describe("build: {provide: [main.c, Driver.java, driver.py]}");
  add_files({{"main.c", "#include \"add.h\"\n" + c_program(R"(printf("%d", add(a, b));)")},
             {"Driver.java",
              "public class Driver { public static void main(String[] x) { var in = new "
              "java.util.Scanner(System.in);"
              " System.out.println(Main.add(in.nextInt(), in.nextInt())); } }"},
             {"driver.py",
              "from adder import add\nif __name__ == '__main__': print(add(*map(int, input().split())))"}});
  const std::string add = "int add(int a, int b) { return a + b; }\n";
  hand_in(
      {{"header/add.h", add},
       {"java/Main.java", "public class Main { static " + add + "public static void main(String[] x) {} }"},
       {"python/adder.py", "def add(a, b): return a + b"},
       {"python/main.py", "import adder\nprint(adder.add(0, 0))"},
       {"replaced/add.h", add},
       {"replaced/main.c", "#include \"add.h\"\nint main() { return add(1, 1); }"},
       {"rival/add.h", "int add(int, int);"},
       {"rival/add.c", add + "int main() { return 1; }"}});
  batch();
  EXPECT_EQ(scores(), "header=100 java=100 python=100 replaced=100 rival=100");
  EXPECT_THAT(report("feedback/replaced.txt"),
              HasSubstr("the problem provides main.c, so yours was not used"));
}

TEST_F(Builds, AMakefileIsRunAndItsProgramChecked) {
  describe("{build: {make: sum}, checks: [{plugin: memory, points: 10}]}");
  const std::string makefile = "sum: sum.c\n\t$(CC) -DPLUS=+ -o sum sum.c\n";
  const std::string source = c_program(R"(printf("%d", a PLUS b);)");
  hand_in({{"clean/Makefile", makefile},
           {"clean/sum.c", source},
           {"leaky/Makefile", makefile},
           {"leaky/sum.c", c_program(R"(*(int*)malloc(9) = printf("%d", a PLUS b);)")},
           {"none/sum.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "clean=110 leaky=100 none=0");
  EXPECT_THAT(report("feedback/none.txt"), HasSubstr("needs a file named Makefile"));
}

TEST_F(Builds, TheMemoryCheckNamesTheLine) {
  describe("checks: [{plugin: memory, points: 10}]");
  const auto fault_in = [&](const std::string& line) {
    return submit("a.c",
                  "#include <stdio.h>\n#include <stdlib.h>\nint* kept; volatile int sink;\n"
                  "int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);\n" +
                      line + "\n}")["checks"][0]["message"];
  };
  EXPECT_EQ(fault_in("kept = malloc(8); free(malloc(8));"), "");
  EXPECT_THAT(fault_in("kept = malloc(8); kept = 0;"), HasSubstr("a.c:5: a memory leak"));
  EXPECT_THAT(fault_in("kept = malloc(8); sink = kept[2];"), HasSubstr("a.c:5: a heap buffer overflow"));
  EXPECT_THAT(fault_in("sink = 2147483647; sink += a;"),
              HasSubstr("a.c:5: undefined behaviour: a signed integer overflow"));
}

TEST_F(Builds, StyleAndATeachersOwnCheckHaveTheirOwnPoints) {
  environment.push_back(
      "GRADER_PLUGIN_PATH=" +
      (fs::canonical(build_folder() / "share/grader/problems").parent_path() / "examples/plugins").string());
  describe("checks: [{plugin: style, points: 10}, {plugin: comments, points: 5, arguments: [1]}]");
  EXPECT_EQ(submit("a.py", "# Adds.\nprint(sum(map(int, input().split())))\n")["score"], 115);
  const Json grade = submit("a.py", "print(sum(map(int,input().split())))\n");
  EXPECT_EQ(grade["score"], 100);
  EXPECT_THAT(grade["checks"][0]["message"], testing::StartsWith("a.py:1:18: E231"));
  EXPECT_THAT(submit("a.c", "#include <stdio.h>\nint main(){puts( \"3\");}")["checks"][0]["message"],
              testing::StartsWith("a.c:2:"));
}

TEST_F(Builds, EachKindOfNewProblemVerifies) {
  for (const std::string kind : {"function", "suite", "build"}) {
    ASSERT_EQ(grader({"new", home / kind, "--kind", kind}).status, 0);
    EXPECT_EQ(grader({"verify", home / kind}).status, 0) << kind;
  }
  EXPECT_THAT(grader({"starter", home / "function", "-l", "c"}).out,
              HasSubstr("int position(int x, int* seq, int seq_length)"));
  EXPECT_THAT(grader({"problems", home / "build"}).out,
              testing::AllOf(HasSubstr("'my text.txt' count.txt"), HasSubstr("Writes count.txt")));
  const Strings submit{"submit", home / "build",
                       home.write("words.c", "int count_words(const char* t) { return !t; }"), "--json"};
  EXPECT_EQ(message_of(grader(submit).json()), "count.txt, line 1: expected '3', found '0'");
  home.write("build/testdata/sample/1.args", "other.txt count.txt");
  expect_refusal({"submit", home / "build", home / "words.c"}, "grader regen");
}

}  // namespace
}  // namespace support
