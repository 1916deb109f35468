#include "io/files.h"
#include "tests/support/classroom.h"

namespace support {
namespace {

class Caches : public Classroom {
 protected:
  std::vector<fs::path> cached(const std::string& ending) const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(home / "state")) {
      if (entry.is_regular_file() && entry.path().native().ends_with(ending)) files.push_back(entry);
    }
    return files;
  }
  static std::string adder(int variant, const std::string& more = "") {
    return "// " + std::to_string(variant) + "\n#include <cstdio>\n#include <utility>\n" + more + R"(
int main() { int a, b; std::scanf("%d %d", &a, &b); std::printf("%d", a + b); })";
  }
};

TEST_F(Caches, HeadersArePrecompiledOnceTheyRecurAndChangeNothing) {
  const std::string needs_vector = adder(9, "std::vector<int> list;");
  const Json before = submit("a.cpp", needs_vector);
  EXPECT_EQ(before["verdict"], "CE");
  EXPECT_TRUE(cached(".gch").empty()) << "a first submission does not wait for it";
  EXPECT_EQ(submit("a.cpp", adder(0))["verdict"], "AC");
  const std::string log = grader({"submit", sum, home.write("a.cpp", adder(1)), "-v"}).err;
  EXPECT_LT(log.find("-x c++ "), log.find("-x c++-header")) << "the submission comes first";
  ASSERT_EQ(cached(".gch").size(), 1);
  EXPECT_THAT(grader({"submit", sum, home.write("b.cpp", adder(3)), "-v"}).err,
              testing::AllOf(HasSubstr("-Iprogram"), testing::ContainsRegex("^[^\n]*\n[^\n]*\n$")))
      << "one line for the sandbox, and one compilation";
  EXPECT_EQ(submit("a.cpp", needs_vector)["compile_log"], before["compile_log"]);
  EXPECT_EQ(submit("a.cpp", adder(4, "#include <cstdio>\n"))["verdict"], "AC");

  const fs::path header = cached(".gch")[0];
  grader::write_file(header, read(header).replace(200, 100'000, 100'000, 'x'));
  EXPECT_EQ(submit("a.cpp", adder(5))["verdict"], "AC") << "a damaged one is only slower";
}

TEST_F(Caches, JavacStartsFromAnArchiveOnceJavaRecursAndAcceptsTheSamePrograms) {
  const auto java = [](int variant, const std::string& start = "") {
    return start + "public class Sum" + std::to_string(variant) +
           R"( { public static void main(String[] none) {
var in = new java.util.Scanner(System.in); System.out.print(in.nextInt() + in.nextInt()); } })";
  };
  EXPECT_EQ(submit("a.java", java(0))["verdict"], "AC");
  EXPECT_TRUE(cached(".jsa").empty());
  for (int i = 1; i < 3; ++i) EXPECT_EQ(submit("a.java", java(i))["verdict"], "AC");
  ASSERT_EQ(cached(".jsa").size(), 1);
  EXPECT_THAT(grader({"submit", sum, home.write("b.java", java(3)), "-v"}).err,
              testing::AllOf(HasSubstr("SharedArchiveFile"), testing::ContainsRegex("^[^\n]*\n[^\n]*\n$")));
  EXPECT_THAT(grader({"submit", sum, home.write("b.java", java(4, "package program; ")), "-v"}).err,
              Not(HasSubstr("SharedArchiveFile")));
  EXPECT_EQ(submit("a.java", java(5, "import program.*; "))["verdict"], "CE");
}

TEST_F(Caches, AClassInJavaSharesACompilerButNoClasses) {
  const auto java = [](const std::string& answer, const std::string& rest) {
    return "public class Main { public static void main(String[] none) { var in = new "
           "java.util.Scanner(System.in);\n"
           "System.out.print(" +
           answer + "); } }\n" + rest;
  };
  const std::string own = "in.nextInt() + in.nextInt()";
  const std::string helped = "Helper.add(in.nextInt(), in.nextInt())";
  for (const std::string student : {"a", "b", "c"})
    hand_in({{student + "/Main.java", java(own, "// " + student)}});
  hand_in({{"d/Main.java", java(helped, "")},
           {"d/Helper.java", "class Helper { static int add(int a, int b) { return a + b; } }"},
           {"e/Main.java", java(helped, "")},
           {"f/Main.java", java(helped, "class Helper { static int add(int a, int b) { return -1; } }")},
           {"g/Main.java",
            "package 과제; " + java(own, "class Raw { boolean b = new java.util.ArrayList().add(1); }")}});
  // A slow machine may take too long to start the server otherwise.
  configure("compile: {time: 5min}");
  const std::string log = batch({"--jobs", "1", "--no-explain", "-v"}).err;
  EXPECT_EQ(scores(), "a=100 b=100 c=100 d=100 e=0 f=0 g=100");
  EXPECT_THAT(read(out / "grades.json"), HasSubstr(R"("CE")"));
  const auto is_served = [](const std::string& line) { return grader::contains(line, "the compile server"); };
  EXPECT_EQ(std::ranges::count_if(grader::split(log, '\n'), is_served), 3) << "d, f and g\n" << log;
}

TEST_F(Caches, TestsAndResultsStayUnderTheirCap) {
  configure("cache: 1MiB");
  for (int round = 0; round < 4; ++round) {
    home.write("sum/testdata/sample/1.in", "1 2" + std::string(600'000 + round, ' '));
    EXPECT_EQ(submit("a.c", kRightSum)["verdict"], "AC");
  }
  std::uintmax_t bytes = 0;
  for (const auto& blob : fs::directory_iterator(home / "state/cache-v1/blobs")) bytes += blob.file_size();
  EXPECT_THAT(bytes, testing::AllOf(testing::Gt(600'000), testing::Lt(1 << 20)));
}

TEST_F(Caches, SubmitRunsEqualTestsEach) {
  home.write("sum/testdata/secret/1.in", "1 2\n");
  home.write("sum/testdata/secret/1.ans", "3\n");
  const Json grade = submit(
      "a.c",
      c_program(R"(struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); printf("%ld", now.tv_nsec);)"),
      {"--all", "--jobs", "1"});
  EXPECT_NE(grade["tests"][0]["message"], grade["tests"][1]["message"]);
}

TEST_F(Caches, TwoGradersShareThemAtOnce) {
  configure("cache: 1MiB\ncompile: {cache: 1MiB}");
  for (int i = 0; i < 8; ++i) hand_in({{"s" + std::to_string(i) + ".cpp", adder(i)}});
  const auto other = start({"batch", sum, download, "--out", home / "other"});
  batch();
  EXPECT_EQ(finish(*other).status, 0);
  EXPECT_EQ(scores(), "s0=100 s1=100 s2=100 s3=100 s4=100 s5=100 s6=100 s7=100");
  EXPECT_EQ(read(home / "other/grades.csv"), report("grades.csv"));
}

}  // namespace
}  // namespace support
