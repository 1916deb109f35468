#include "io/files.h"
#include "tests/support/daemon.h"

namespace support {
namespace {

const std::string kCurrent = "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1}\n";

class Packages : public Daemon {
 protected:
  Packages() { become_package(); }

  /// "ok", "skip" or "FAIL", and the detail, by subject.
  std::map<std::string, std::string> verified() {
    std::map<std::string, std::string> checks;
    for (const Json json = grader({"verify", sum, "--json"}).json();
         const Json& check : json["problems"][0]["checks"]) {
      const char* passed = check["passed"] == true ? "ok " : "FAIL ";
      checks[check["subject"]] =
          (check["skipped"] == true ? "skip " : passed) + check["detail"].get<std::string>();
    }
    return checks;
  }
};

using testing::StartsWith;

TEST_F(Packages, CurrentGroupsHavePointsAndRequirementsAlsoInTheDaemon) {
  describe(kCurrent + "type: scoring");
  add_secret_test("a/1", 10, 1);
  add_secret_test("b/1", 1, 1);
  add_secret_test("c/1", 1, 1);
  add_secret_test("c/2", 10, 1);
  add_files({{"data/secret/a/test_group.yaml", "max_score: 20\nfull_feedback: true"},
             {"data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a"},
             {"data/secret/c/test_group.yaml", "max_score: 50\nscore_aggregation: sum"}});
  EXPECT_EQ(verdicts_of(submit("a.c", kWrongSum)), "AC WA SKIP AC WA");
  EXPECT_EQ(submit("a.c", kWrongSum, {"--all"})["score"], 25);
  serve();
  EXPECT_EQ(result_of("kim", post("kim", kWrongSum))["score"], 25);
  EXPECT_EQ(get("kim", "problems/sum")["samples"].size(), 1);
  add_files({{"data/secret/b/test_group.yaml", "max_score: 31"}});
  expect_refusal({"problems", sum}, "worth more than secret's maximum of 100");
}

TEST_F(Packages, ACustomGraderGivesTheScoreAndItsFailureIsNoZero) {
  describe("type: scoring");
  add_secret_test("1", 10, 1);
  add_secret_test("2", 1, 1);
  add_files(
      {{"data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample"},
       {"data/secret/testdata.yaml", "grading: custom\ngrader_flags: '40'"},
       {"graders/count.py", "import sys\nprint('AC', int(sys.argv[1]) * sys.stdin.read().count('AC'))"}});
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 80);
  EXPECT_EQ(submit("a.c", kWrongSum)["score"], 40);
  add_files({{"graders/count.py", "print('fine')"}});
  EXPECT_EQ(submit("a.c", kRightSum)["score"], nullptr);
}

TEST_F(Packages, WithTheObjectiveMinTheScoreIsWhatACostSavesOnTheWorst) {
  describe("type: scoring\ngrading: {objective: min}");
  add_secret_test("1", 10, 1);
  add_files({{"data/testdata.yaml", "range: 0 50\naccept_score: 20\ngrader_flags: ignore_sample"},
             {"data/secret/testdata.yaml", "grader_flags: sum"}});
  const Json right = submit("a.c", kRightSum);
  EXPECT_EQ(right["cost"], 20);
  EXPECT_EQ(right["score"], 30);
  EXPECT_EQ(submit("a.c", kWrongSum)["score"], 0);
}

TEST_F(Packages, SubmitAnswerTakesAFileForEachTest) {
  describe(kCurrent + "type: [scoring, submit-answer]");
  add_secret_test("a", 1, 1);
  add_secret_test("b", 2, 2);
  const std::string first = home.write("a.out", "2\n");
  EXPECT_EQ(grader({"submit", sum, first, "--json"}).json()["score"], 50);
  EXPECT_EQ(grader({"submit", sum, first, home.write("b.txt", "4\r\n"), "--json"}).json()["score"], 100);
}

TEST_F(Packages, AValidatorMayBeBuiltByAScriptAndAskForAnotherPass) {
  describe(kCurrent + "type: multi-pass\nconstants: {more: 40}");
  add_files({{"output_validator/build", "#!/bin/sh\r\ncp template run\r\n"},
             {"output_validator/template", R"(#!/bin/sh
read sum
if [ ! -e "$3/seen" ]; then touch "$3/seen"; echo "$sum {{more}}" >"$3/nextpass.in"; exit 42; fi
[ "$sum" = 43 ] && exit 42
echo "secret $sum" >"$3/judgemessage.txt"; echo "try again" >"$3/teammessage.txt"; exit 43
)"}});
  EXPECT_EQ(submit("a.c", kRightSum)["verdict"], "AC");
  hand_in({{"kim.c", c_program(R"(puts("3");)")}});
  batch();
  EXPECT_EQ(message_of(student("kim")["results"][0]), "secret 3");
  EXPECT_THAT(report("feedback/kim.txt"), testing::AllOf(HasSubstr("try again"), Not(HasSubstr("secret 3"))));
}

TEST_F(Packages, IncludedFilesArgumentsAndTestFilesReachTheProgram) {
  describe(kCurrent + "languages: [c]");
  add_files({{"include/c/main.c", R"(#include <stdio.h>
#include <stdlib.h>
int add(int, int);
int main(int, char** argv) { printf("%d", add(atoi(argv[1]), getc(fopen("given", "r")) - getc(fopen("zero", "r")))); })"},
             {"include/c/zero", "0"},
             {"data/sample/1.yaml", "args: [1]"},
             {"data/sample/1.files/given", "2"}});
  EXPECT_EQ(submit("add.c", "int add(int a, int b) { return a + b; }")["verdict"], "AC");
  EXPECT_THAT(submit("a.py", "print(3)")["compile_log"].get<std::string>(), HasSubstr("takes only c"));
}

TEST_F(Packages, AnIncludedHelperDoesNotBecomeTheProgram) {
  add_files({{"include/python3/helper.py", "if __name__ == '__main__': print('helper')"}});
  EXPECT_EQ(submit("a.py", "print(3)")["verdict"], "AC");
  EXPECT_EQ(submit("a.py", "import helper; print(3)")["verdict"], "AC");
}

TEST_F(Packages, AnUnboundedScoreIsShownButCannotBeGraded) {
  describe("type: scoring\nvalidation: custom score");
  add_files({{"output_validators/v.py",
              "import sys; open(sys.argv[3] + 'score.txt', 'w').write('1234.5'); sys.exit(42)"}});
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 1234.5);
  expect_refusal(batch_arguments(), "no maximum score");
}

TEST_F(Packages, TheTimeLimitIsDerivedFromTheAcceptedSolutions) {
  fs::remove(home / "sum/.timelimit");
  expect_refusal({"problems", sum}, "put the seconds in a file named .timelimit");
  add_files(
      {{"submissions/accepted/slow.c", c_program(R"(while (clock() < 250000); printf("%d", a + b);)")}});
  EXPECT_EQ(submit("a.c", kRightSum)["time_limit_ms"], 2000);
  describe("problem_format_version: 2025-09\nlimits: {time_resolution: 0.4}");
  EXPECT_EQ(submit("a.c", kRightSum)["time_limit_ms"], 800);
  add_files({{"domjudge-problem.ini", "timelimit = '1.5'\r\n"}});
  EXPECT_EQ(submit("a.c", kRightSum)["time_limit_ms"], 1500);
}

TEST_F(Packages, VerifyHoldsTheJuryToTheirFoldersAndToSubmissionsYaml) {
  describe(kCurrent);
  add_secret_test("big", 10, 1);
  add_files({{"input_validators/v.py", "import sys; sys.exit(42 if len(input().split()) == 2 else 0)"},
             {"input_validators/v.ctd", "INT(1, 10)"},
             {"data/invalid_output/1.in", "1 2"},
             {"data/invalid_output/1.ans", "3"},
             {"data/invalid_output/1.out", "3"},
             {"submissions/accepted/cpp.C",
              "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }"},
             {"submissions/accepted/liar.c", kWrongSum},
             {"submissions/accepted/other.cob", "DISPLAY 3."},
             {"submissions/wrong_answer/fine.c", kWrongSum},
             {"submissions/wrong_answer/early.c", kWrongSum},
             {"submissions/mixed/marked.c", "// @EXPECTED_RESULTS@: RUN-ERROR\n" + kWrongSum},
             {"submissions/submissions.yaml", "wrong_answer/{early,x}.*:\n  sample: {required: [WA]}\n"}});
  auto checks = verified();
  EXPECT_THAT(checks["package"], StartsWith("skip the input validator v.ctd"));
  EXPECT_EQ(checks["test data"], "ok 2 tests; inputs valid");
  EXPECT_EQ(checks["data/invalid_output"], "FAIL invalid_output/1 is accepted");
  EXPECT_THAT(checks["submissions/accepted/cpp.C"], StartsWith("ok AC"));
  EXPECT_THAT(checks["submissions/accepted/liar.c"], StartsWith("FAIL WA on secret/big; expected only AC"));
  EXPECT_THAT(checks["submissions/accepted/other.cob"], StartsWith("skip no language"));
  EXPECT_EQ(checks["submissions/wrong_answer/fine.c"], "ok WA on secret/big");
  EXPECT_EQ(checks["submissions/wrong_answer/early.c"], "FAIL WA on secret/big; expected WA in sample");
  EXPECT_EQ(checks["submissions/mixed/marked.c"], "FAIL WA on secret/big; expected RTE");
  add_files({{"data/secret/big.in", "1 2 3\n"}});
  EXPECT_THAT(verified()["test data"], StartsWith("FAIL the input of secret/big is not valid"));
}

TEST_F(Packages, RegenMakesOnlyWhatIsMissingOrDifferent) {
  add_files({{"submissions/accepted/a.c", kRightSum},
             {"data/sample/1.ans", " 3"},
             {"data/secret/new.in", "4 4\n"}});
  EXPECT_EQ(grader({"regen", sum}).status, 0);
  EXPECT_EQ(read(home / "sum/data/secret/new.ans") + read(home / "sum/data/sample/1.ans"), "8\n 3");
}

TEST_F(Packages, AZipWorksWhereverAFolderDoesAndStaysInsideItself) {
  const Files files{{"wrap/data/sample/1.in", "1 2\r\n"},
                    {"wrap/data/sample/1.ans", "3\r\n"},
                    {"wrap/.timelimit", "1"},
                    {"__MACOSX/._wrap", "x"}};
  assignment = home.write("zips/adding.kpp", zipped(files));
  hand_in({{"kim.c", kRightSum}});
  batch();
  EXPECT_EQ(scores(), "kim=100");
  home.write("zips/notes.zip", zipped({{"notes.txt", "x"}}));
  configure("problems: [" + (home / "zips").string() + "]");
  EXPECT_EQ(grader({"problems", "--json"}).json()["problems"].size(), 1);
  EXPECT_EQ(grader({"submit", "wrap", home / "class/kim.c"}).status, 0);
  expect_refusal({"problems", home.write("bad.zip", zipped({{"../data/sample/1.in", "x"}}))},
                 "points outside");

  fs::create_symlink(home / "class/kim.c", home / "sum/data/sample/2.in");
  ASSERT_EQ(sandbox::Process({"/bin/tar", "cf", home / "link.tar", "-C", sum, "data"}, {})
                .wait(std::chrono::minutes(1)),
            0);
  expect_refusal({"problems", home / "link.tar"}, "the link 'data/sample/2.in' points outside");
}

}  // namespace
}  // namespace support
