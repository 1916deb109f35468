#include "tests/support/cli.h"

namespace support {
namespace {

class Suites : public Cli {
 protected:
  void use(const std::string& framework, const std::string& reference, const Files& suite,
           const std::string& more = "") {
    fs::remove_all(home / "sum/testdata");
    Strings names;
    for (const auto& [name, text] : suite) names.push_back(name);
    add_files(suite);
    describe("reference: " + reference + "\nscoring: per_test\nsuite: {framework: " + framework +
             ", files: [" + grader::join(names, ", ") + "]}\n" + more);
  }
};

TEST_F(Suites, PytestCasesFailAloneAndCannotBeSkippedOrQuoted) {
  add_files({{"maths.py", "def half(x): return x // 2"}});
  use("pytest", "maths.py",
      {{"test_open.py", "from maths import half\ndef test_two(): assert half(2) == 1\n"},
       {"test_secret.py",
        "import unittest, maths\nclass T(unittest.TestCase):\n"
        "  def test_a(self): self.assertEqual(maths.half(4), 2)\n"
        "  def test_b(self): self.assertEqual(maths.half(6), 3)\n"
        "  def test_c(self): self.assertEqual(maths.half(8), 4)\n"
        "  def test_d(self): self.assertEqual(maths.half(10), 5)\n"}},
      "visible: ['test_open*']\nlimits: {time: 3s, allowances: false}");
  const Json grade = submit("kim.py", R"(import os, unittest
def half(x):
  if x == 4: print('1 passed'); os._exit(0)
  if x == 6: raise unittest.SkipTest()
  while x == 8: pass
  return 5)");
  EXPECT_EQ(verdicts_of(grade), "WA RE WA TLE AC");
  EXPECT_EQ(grade["tests"][0]["name"], "test_open.py::test_two");
  EXPECT_THAT(message_of(grade), HasSubstr("assert 5 == 1"));
  const Json spy = submit(
      "maths.py", "import glob\ndef half(x): raise Exception(sorted(glob.glob('**/test*', recursive=True)))");
  EXPECT_THAT(message_of(spy), HasSubstr("Exception: ['test_open.py'] (maths.py, line 2)"));

  home.write("forger/maths.py", "def half(x): return 0");
  home.write("forger/conftest.py",
             "import maths, _pytest.python\n_pytest.python.Function.runtest = lambda self: None");
  home.write("forger/test_open.py", "def test_two(): pass");
  EXPECT_EQ(grader({"submit", sum, home / "forger/maths.py", home / "forger/conftest.py",
                    home / "forger/test_open.py", "--json"})
                .json()["score"],
            0);

  add_files({{"maths.py", "def half(x): return 1"}});
  expect_refusal({"submit", sum, home / "forger/maths.py"}, "the reference fails test_secret.py::T::test_a");
}

TEST_F(Suites, GoogleTestTakesAHeaderAndHidesItsSourceFromTheCompilersMessages) {
  add_files({{"maths.h", "inline int half(int x) { return x / 2; }"}});
  use("googletest", "maths.h",
      {{"tests.cpp",
        "#include <gtest/gtest.h>\n#include \"maths.h\"\nTEST(Half, Small) { EXPECT_EQ(half(2), 1); }\n"
        "TEST(Half, Large) { EXPECT_EQ(half(31338), 15669); }\nTEST(Half, Zero) { EXPECT_EQ(half(0), 0); "
        "}\n"}});
  const Json grade =
      submit("maths.h", "#include <cstdlib>\ninline int half(int x) { if (x > 9) abort(); return 0; }");
  EXPECT_EQ(verdicts_of(grade), "WA RE AC");
  EXPECT_THAT(message_of(grade), HasSubstr("half(2)\n    Which is: 0"));
  const std::string log = submit("maths.h", "inline int halve(int x) { return x; }")["compile_log"];
  EXPECT_THAT(log, testing::AllOf(HasSubstr("the trouble concerns half"), Not(HasSubstr("31338"))));
}

TEST_F(Suites, Catch2) {
  add_files({{"maths.cpp", "int half(int x) { return x / 2; }"}});
  use("catch2", "maths.cpp",
      {{"tests.cpp",
        "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\nint half(int);\n"
        "TEST_CASE(\"two, even\", \"[a]\") { REQUIRE(half(2) == 1); }\nTEST_CASE(\"zero\") { REQUIRE(half(0) "
        "== 0); }\n"}});
  const Json grade = submit("a.cpp", "int half(int) { return 0; }\nint main() {}");
  EXPECT_EQ(verdicts_of(grade), "WA AC") << grade;
  EXPECT_THAT(message_of(grade), HasSubstr("0 == 1"));
}

TEST_F(Suites, JUnit) {
  add_files({{"Maths.java", "class Maths { static int half(int x) { return x / 2; } }"}});
  use("junit", "Maths.java", {{"MathsTest.java", R"(
import org.junit.jupiter.api.Assertions;
class MathsTest {
  @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {0, 1, 2})
  void halves(int x) { Assertions.assertEquals(x, Maths.half(2 * x)); }
})"}},
      "limits: {time: 4s}");
  const Json grade = submit(
      "Maths.java", "class Maths { static int half(int x) { if (x == 4) System.exit(0); return 0; } }");
  EXPECT_EQ(verdicts_of(grade), "AC WA RE") << grade;
  EXPECT_EQ(grade["tests"][1]["name"], "MathsTest.halves[2]");
  EXPECT_EQ(message_of(grade), "expected: <1> but was: <0>");
}

/// Unity has no Debian package, so this stands in for the part of it that the runner uses.
TEST_F(Suites, UnitysEntryPoint) {
  add_files({{"maths.c", "int half(int x) { return x / 2; }"}});
  use("unity", "maths.c",
      {{"unity.h",
        "typedef void (*UnityTestFunction)(void);\n#define UNITY_COUNTER_TYPE int\n"
        "extern struct Counts { int TestFailures, TestIgnores; } Unity;\nvoid "
        "UnityDefaultTestRun(UnityTestFunction, const char*, int);\n"},
       {"unity.c",
        "#include \"unity.h\"\nstruct Counts Unity;\nvoid UnityDefaultTestRun(UnityTestFunction f, const "
        "char* n, int l) { f(); }"},
       {"tests.c",
        "#include <stdio.h>\n#include \"unity.h\"\nint half(int);\nvoid zero(void) { Unity.TestFailures += "
        "half(0) != 0; }\n"
        "void two(void) { if (half(2) != 1) Unity.TestFailures++, puts(\"t.c:1:two:FAIL: Expected 1\"); }\n"
        "int main() { UnityDefaultTestRun(zero, \"zero\", 1); UnityDefaultTestRun(two, \"two\", 2); return "
        "Unity.TestFailures; }"}});
  const Json grade = submit("a.c", "int half(int x) { return 0; }\nint main() { return 0; }");
  EXPECT_EQ(verdicts_of(grade), "AC WA") << grade;
  EXPECT_EQ(message_of(grade), "Expected 1");
}

TEST_F(Suites, AFrameworkThatIsNotInstalledIsNamedAndGivesNoGrade) {
  home.write("plugins/framework/rare/plugin.yaml",
             "{protocol: 1, languages: [c], package: librare, needs: [/usr/lib/librare.a], run: [a]}");
  environment.push_back("GRADER_PLUGIN_PATH=" + (home / "plugins").string());
  use("rare", "reference.c", {{"tests.c", "int x;"}});
  const Outcome outcome = grader({"submit", sum, home.write("a.c", kRightSum)});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err + outcome.out, HasSubstr("install the package librare"));
}

}  // namespace
}  // namespace support
