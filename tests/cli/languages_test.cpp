// Each bundled language, for real. scripts/test-languages installs them all, and lets none be skipped.
#include "io/yaml.h"
#include "language/language_manifest.h"
#include "tests/support/classroom.h"

namespace support {
namespace {

fs::path bundled_plugins() {
  return fs::canonical(build_folder() / "share/grader/plugins");
}

grader::Yaml sample_programs() {
  return grader::Yaml::load(bundled_plugins().parent_path() / "tests/probes/languages.yaml");
}

Strings sampled_languages() {
  Strings ids;
  for (const auto& [id, programs] : sample_programs().entries()) ids.push_back(id);
  return ids;
}

class EachLanguage : public Cli, public testing::WithParamInterface<std::string> {};

TEST_P(EachLanguage, GetsTheRightVerdicts) {
  const grader::Language language = grader::load_language(bundled_plugins() / "language" / GetParam(), {});
  fs::remove_all(home / "sum/testdata");
  add_files({{"testdata/1.in", language.self_test_input + "\n"}, {"testdata/1.ans", "42\n"}});
  configure("compile: {time: 2min}");
  const auto judged = [&](const std::string& source, const std::string& limits) {
    describe("limits: " + limits);
    return submit("a" + language.extensions[0], source + "\n", {"--language", language.id});
  };
  const std::string roomy = "{time: 20s, memory: 128MiB}";
  const Json right = judged(language.self_test, roomy);
  if (grader::contains(right.value("message", ""), "not installed") &&
      std::getenv("GRADER_TEST_ALL_LANGUAGES") == nullptr)
    GTEST_SKIP() << right["message"];
  ASSERT_EQ(right["verdict"], "AC") << right;
  for (const auto& [kind, source] : sample_programs()[language.id].entries()) {
    const Json grade = judged(source.text(), kind == "TLE" ? "{time: 600ms, allowances: false}" : roomy);
    EXPECT_EQ(grade["verdict"], kind == "deep" ? "AC" : kind) << grade;
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, EachLanguage, testing::ValuesIn(sampled_languages()),
                         [](const auto& each) { return each.param; });

TEST_F(Cli, PythonHasItsSiteModuleWhereverAProgramCouldMissIt) {
  const std::string sum_line = "print(sum(map(int, input().split())))\n";
  for (const char* rest :
       {"import sys; assert sys.flags.no_site", "exit()", "def f():\n  class A:\n    quit()\nf()",
        "eval('ex' + 'it()')", "import yaml", "from yaml import load"})
    EXPECT_EQ(submit("a.py", sum_line + rest)["verdict"], "AC") << rest;
}

TEST_F(Cli, PythonIsForkedForEachTestAndShowsOnlyItsOwnFrames) {
  const std::string sum_line = "print(sum(map(int, input().split())))\n";
  EXPECT_EQ(submit("a.py", sum_line + "assert 'fork_server' in open('/proc/self/cmdline').read()")["verdict"],
            "AC");
  EXPECT_THAT(submit("a.py", sum_line + "1 / 0").dump(),
              testing::AllOf(HasSubstr("a.py"), Not(HasSubstr("fork_server"))));
}

TEST_F(Cli, ACrashOfTheJavaMachineItselfIsNoZero) {
  const Json grade =
      submit("Main.java", R"(public class Main { public static void main(String[] none) throws Exception {
var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe"); field.setAccessible(true);
((sun.misc.Unsafe) field.get(null)).putAddress(8, 0); } })");
  EXPECT_EQ(grade["verdict"], "JE") << grade;
}

TEST_F(Cli, QueriesRunOnACopyOfTheTestsDatabase) {
  fs::remove_all(home / "sum/testdata");
  add_files({{"testdata/1.in", ""}, {"testdata/1.ans", "1|2\n"}, {"testdata/1.files/shop.db", ""}});
  sandbox::output_of({"/usr/bin/sqlite3", home / "sum/testdata/1.files/shop.db",
                      "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2)"});
  EXPECT_EQ(submit("a.sql", "DELETE FROM t; SELECT * FROM t")["verdict"], "WA");
  EXPECT_EQ(submit("a.sql", "SELECT * FROM t")["verdict"], "AC");
}

TEST_F(Classroom, AGuessBetweenAScriptAndAnotherFileIsNoZero) {
  hand_in({{"kim/answer.rb", "puts gets.split.sum(&:to_i)"},
           {"kim/gen.py", "print(1, 2)"},
           {"lee/run.sh", "./sum"},
           {"lee/work.docx", kBinary},
           {"park/sum.sh", "echo 0"}});
  batch();
  EXPECT_EQ(scores(), "kim=null lee=null park=0");
  EXPECT_THAT(reason_for("answer.rb"), HasSubstr("add ruby to the assignment's 'languages'"));
}

TEST_F(Classroom, FilesInSecondaryLanguagesAreDataBesideAProgramAndProgramsAlone) {
  const std::string perl = "my ($x, $y) = split ' ', <STDIN>;\nprint $x + $y;\n";
  hand_in({{"kim/sum.c", kRightSum},
           {"kim/run.sh", "echo 0"},
           {"kim/sum.s", "ret"},
           {"kim/notes.rb", "puts 0"},
           {"lee/sum.pl", perl},
           {"lee/build.sh", "echo 0"},
           {"park/sum.sh", "read a b; echo $((a + b))"},
           {"yun/sum.pl", "x"}});
  batch({});
  EXPECT_EQ(scores(), "kim=100 lee=100 park=100 yun=null");
  EXPECT_THAT(reason_for("yun/sum.pl"), HasSubstr("could be Perl or Prolog"));
  EXPECT_EQ(grader({"submit", sum, download / "kim", "--json"}).json()["language"], "c");
  EXPECT_EQ(submit("sum.pl.txt", perl)["language"], "perl");
}

}  // namespace
}  // namespace support
