#include "io/files.h"
#include "tests/support/cli.h"

namespace support {
namespace {

class OtherJudges : public Cli {
 protected:
  OtherJudges() { fs::remove_all(sum); }

  void expect_unsupported(const std::string& reason) { expect_refusal({"problems", sum}, reason); }
};

const std::string kPolygon = R"(<problem short-name="sum"><judging input-file="">
<testset name="tests"><time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" group="1" points="20"/><test cmd="gen 10" group="2" points="30"/>
<test cmd="gen 4" group="3" points="50"/></tests>
<groups><group name="3" points-policy="complete-group"><dependencies><dependency group="2"/></dependencies></group></groups>
</testset></judging>
<files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
<assets><solutions><solution tag="main"><source path="right.c"/></solution>
<solution tag="wrong-answer"><source path="wrong.c"/></solution></solutions></assets></problem>)";

TEST_F(OtherJudges, APolygonPackageMakesItsMissingTestsAndScoresByGroups) {
  add_files({{"problem.xml", kPolygon},
             {"tests/01", "1 2\r\n"},
             {"files/gen.py", "import sys; print(sys.argv[1], 1)"},
             {"right.c", kRightSum},
             {"wrong.c", kWrongSum}});
  EXPECT_EQ(grader({"verify", sum}).status, 0);
  const Json wrong = submit("a.c", kWrongSum, {"--all"});
  EXPECT_EQ(verdicts_of(wrong), "AC WA AC");
  EXPECT_EQ(wrong["score"], 20);
  EXPECT_EQ(wrong["time_limit_ms"], 1500);
  add_files({{"problem.xml", grader::replace_all(kPolygon, "input-file=\"", "input-file=\"sum.in")}});
  expect_unsupported("input-file=\"sum.in\" is not supported");
  add_files({{"problem.xml", grader::replace_all(kPolygon, "files/gen.py", "../gen.py")}});
  expect_unsupported("outside the package");
}

TEST_F(OtherJudges, ADmojProblemHasBatchesGeneratorsAndItsOwnChecker) {
  const std::string cases =
      "generator: gen.py\ntest_cases:\n- {in: a.in, out: a.out, points: 5}\n"
      "- {points: 20, batched: [{generator_args: [4]}, {generator_args: [10]}]}\n";
  add_files({{"init.yml", cases},
             {"a.in", "1 2"},
             {"a.out", "3"},
             {"gen.py", "import sys; print(sys.argv[1], 1); print(int(sys.argv[1]) + 1, file=sys.stderr)"},
             {"near.py",
              "def check(process_output, judge_output, *, by, **more):\n    return abs(int(process_output) - "
              "int(judge_output)) <= by\n"}});
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 25);
  EXPECT_EQ(submit("a.c", kWrongSum)["score"], 5);
  add_files({{"init.yml", cases + "checker: {name: near.py, args: {by: 4}}"}});
  EXPECT_EQ(submit("a.c", kWrongSum)["score"], 25);
  add_files({{"init.yml", cases + "custom_judge: near.py"}});
  expect_unsupported("custom_judge: this is not supported");
}

TEST_F(OtherJudges, DmojsTestsAreFoundInAnArchiveByTheirNames) {
  add_files({{"init.yml", "archive: sum.zip\nchecker: sorted\npoints: 3"},
             {"sum.zip",
              zipped({{"sum.1.in", "1 2"}, {"sum.1.out", "3"}, {"sum.2.in", "10 2"}, {"sum.2.out", "12"}})}});
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 6);
  EXPECT_EQ(submit("a.c", kWrongSum)["score"], 3);
}

std::string question(const std::string& name, const std::string& type, const std::string& more = "") {
  const bool is_c = type == "c_function";
  std::string tests;
  for (const int n : {2, 3}) {
    const std::string call = "square(" + std::to_string(n) + ")";
    tests += "<testcase mark='1'><testcode><text>" + std::string(is_c ? "printf(\"%d\", " : "print(") + call +
             ")</text></testcode><expected><text>" + std::to_string(n * n) +
             "</text></expected><display><text>SHOW</text></display></testcase>";
  }
  return "<question type='coderunner'><name><text>" + name + "</text></name><coderunnertype>" + type +
         "</coderunnertype><defaultgrade>4</defaultgrade>" + more + "<testcases>" + tests +
         "</testcases></question>";
}

TEST_F(OtherJudges, CodeRunnersQuestionsAreNamedWithinTheirFile) {
  const std::string quiz =
      home.write("quiz.xml", "<quiz>" + question("In Python", "python3", "<allornothing>0</allornothing>") +
                                 question("In C", "c_function") +
                                 question("Own", "python3", "<template>x</template>") + "</quiz>");
  const auto judged = [&](const std::string& name, const std::string& file, const std::string& source) {
    return grader({"submit", quiz + "/" + name, home.write(file, source), "--json"}).json();
  };
  EXPECT_EQ(judged("in-python", "a.py", "def square(n): return n * n")["score"], 4);
  EXPECT_EQ(judged("in-python", "a.py", "def square(n): return n + n")["score"], 2);
  EXPECT_EQ(judged("in-c", "a.c", "int square(int n) { return n * n; }")["score"], 4);
  EXPECT_EQ(judged("in-c", "a.c", "int square(int n) { return n + n; }")["score"], 0);
  EXPECT_EQ(judged("in-c", "a.c", "int square(int n) { return }")["verdict"], "CE");
  expect_refusal({"problems", quiz}, "it has in-python, in-c, own");
  expect_refusal({"problems", quiz + "/own"}, "a customised template is not supported");
}

TEST_F(OtherJudges, EachOfCodeRunnersQuestionsHasANameOfItsOwn) {
  const std::string twice = question("Sum", "python3") + question("Sum", "python3");
  expect_refusal(
      {"problems", home.write("quiz.xml", "<quiz>" + twice + question("Sum 2", "python3") + "</quiz>")},
      "it has sum, sum-2, sum-2-2");
}

using Export = Cli;

TEST_F(Export, APackageGivesTheSameGradesAsItsProblem) {
  const std::string groups =
      "reference: reference.c\ngroups:\n- {name: sample, points: 10}\n- {name: secret, points: 45, scoring: "
      "per_test}\n";
  add_files({{"check.py",
              "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())"}});
  for (const auto& [name, checker] :
       {std::pair{"plain.zip", ""}, {"checked", "checker: {program: check.py, convention: testlib}"}}) {
    describe(groups + checker);
    const std::string package = home / name;
    ASSERT_EQ(grader({"export", sum, "--out", package}).status, 0);
    EXPECT_EQ(grader({"verify", package}).status, 0);
    EXPECT_EQ(grader({"submit", package, home.write("a.c", kWrongSum), "--json"}).json()["score"], 32.5)
        << name;
    expect_refusal({"export", sum, "--out", package}, "exists already");
  }
  describe("checks: [{plugin: forbid, names: [sort]}]");
  expect_refusal({"export", sum, "--out", home / "refused"}, "no place for the check 'forbid'");
}

}  // namespace
}  // namespace support
