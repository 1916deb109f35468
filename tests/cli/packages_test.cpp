#include "io/files.h"
#include "tests/support/daemon.h"

namespace support {
namespace {

const std::string kCurrent = "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1}\n";

/// The problem `sum` becomes a package with one sample. kWrongSum fails the inputs that start with 10.
class Packages : public Daemon {
 protected:
  Packages() {
    fs::remove_all(sum);
    add({{"data/sample/1.in", "1 2\n"}, {"data/sample/1.ans", "3\n"}, {".timelimit", "1\n"}});
  }
  void add(const Files& files) const {
    for (const auto& [name, text] : files) home.write("sum/" + name, text);
  }
  void add_test(const std::string& name, int a, int b) const {
    add({{"data/secret/" + name + ".in", std::to_string(a) + " " + std::to_string(b) + "\n"},
         {"data/secret/" + name + ".ans", std::to_string(a + b) + "\n"}});
  }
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

TEST_F(Packages, TheDefaultValidatorTakesFlagsFromTheProblemTheGroupAndTheCase) {
  add_test("9", 2, 2);
  add_test("10", 5, 5);
  const std::string nearly = c_program(R"(printf("%f", a + b + (a > 1) * 0.01);)");
  EXPECT_EQ(submit("a.c", kRightSum)["tests"][1]["name"], "secret/10") << "the order is that of the bytes";
  add({{"data/secret/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.1"},
       {"data/sample/1.ans", "3.000000"}});
  EXPECT_EQ(submit("a.c", nearly)["score"], 100);
  add({{"data/secret/9.yaml", "output_validator_args: [float_tolerance, 1e-9]"}});
  EXPECT_EQ(verdicts_of(submit("a.c", nearly)), "AC AC WA");

  add({{"data/sample/1.ans", "Yes\n"}});
  const std::string shouts = c_program(R"(puts("YES");)");
  EXPECT_EQ(submit("a.c", shouts)["tests"][0]["verdict"], "AC");
  describe("validator_flags: case_sensitive");
  EXPECT_EQ(verdicts_of(submit("a.c", shouts)), "WA SKIP SKIP");
}

TEST_F(Packages, LegacyGroupsAggregateAsTheirFlagsSay) {
  describe("type: scoring");
  for (const std::string group : {"a", "b", "c", "d"}) {
    add_test(group + "/1", 1, 1);
    add_test(group + "/2", group == "a" ? 2 : 10, 1);
    add_test(group + "/3", 3, 1);
  }
  add({{"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"},
       {"data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"},
       {"data/secret/a/testdata.yaml", "accept_score: 1000\ngrader_flags: min"},
       {"data/secret/b/testdata.yaml", "accept_score: 100\ngrader_flags: sum\non_reject: break"},
       {"data/secret/c/testdata.yaml", "accept_score: 30\ngrader_flags: avg"},
       {"data/secret/d/testdata.yaml", "accept_score: 5\nreject_score: 1\ngrader_flags: min"}});
  for (const Strings& options : {Strings(), Strings{"--all"}}) {
    const Json grade = submit("a.c", kWrongSum, options);
    EXPECT_EQ(grade["score"], 1000 + 100 + 20 + 1);
    EXPECT_EQ(grade["max_score"], 1000 + 300 + 30 + 5);
  }
}

TEST_F(Packages, CurrentGroupsHavePointsAndRequirementsAlsoInTheDaemon) {
  describe(kCurrent + "type: scoring");
  add_test("a/1", 10, 1);
  add_test("b/1", 1, 1);
  add_test("c/1", 1, 1);
  add_test("c/2", 10, 1);
  add({{"data/secret/a/test_group.yaml", "max_score: 20\nfull_feedback: true"},
       {"data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a"},
       {"data/secret/c/test_group.yaml", "max_score: 50\nscore_aggregation: sum"}});
  EXPECT_EQ(verdicts_of(submit("a.c", kWrongSum)), "AC WA SKIP AC WA");
  EXPECT_EQ(submit("a.c", kWrongSum, {"--all"})["score"], 25);
  serve();
  EXPECT_EQ(result_of("kim", post("kim", kWrongSum))["score"], 25);
  EXPECT_EQ(get("kim", "problems/sum")["samples"].size(), 1);
  add({{"data/secret/b/test_group.yaml", "max_score: 31"}});
  expect_refusal({"problems", sum}, "worth more than secret's maximum of 100");
}

TEST_F(Packages, AValidatorMayBeBuiltByAScriptAndAskForAnotherPass) {
  describe(kCurrent + "type: multi-pass\nconstants: {more: 40}");
  add({{"output_validator/build", "#!/bin/sh\r\ncp template run\r\n"},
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
  add({{"include/c/main.c", R"(#include <stdio.h>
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
  add({{"include/python3/helper.py", "if __name__ == '__main__': print('helper')"}});
  EXPECT_EQ(submit("a.py", "print(3)")["verdict"], "AC");
  EXPECT_EQ(submit("a.py", "import helper; print(3)")["verdict"], "AC");
}

TEST_F(Packages, AnUnboundedScoreIsShownButCannotBeGraded) {
  describe("type: scoring\nvalidation: custom score");
  add({{"output_validators/v.py",
        "import sys; open(sys.argv[3] + 'score.txt', 'w').write('1234.5'); sys.exit(42)"}});
  EXPECT_EQ(submit("a.c", kRightSum)["score"], 1234.5);
  expect_refusal(batch_arguments(), "no maximum score");
}

TEST_F(Packages, TheTimeLimitIsDerivedFromTheAcceptedSolutions) {
  fs::remove(home / "sum/.timelimit");
  expect_refusal({"problems", sum}, "put the seconds in a file named .timelimit");
  add({{"submissions/accepted/slow.c", c_program(R"(while (clock() < 250000); printf("%d", a + b);)")}});
  EXPECT_EQ(submit("a.c", kRightSum)["time_limit_ms"], 2000);
  describe("problem_format_version: 2025-09\nlimits: {time_resolution: 0.4}");
  EXPECT_EQ(submit("a.c", kRightSum)["time_limit_ms"], 800);
  add({{"domjudge-problem.ini", "timelimit = '1.5'\r\n"}});
  EXPECT_EQ(submit("a.c", kRightSum)["time_limit_ms"], 1500);
}

TEST_F(Packages, VerifyHoldsTheJuryToTheirFoldersAndToSubmissionsYaml) {
  describe(kCurrent);
  add_test("big", 10, 1);
  add({{"input_validators/v.py", "import sys; sys.exit(42 if len(input().split()) == 2 else 0)"},
       {"input_validators/v.ctd", "INT(1, 10)"},
       {"data/invalid_output/1.in", "1 2"},
       {"data/invalid_output/1.ans", "3"},
       {"data/invalid_output/1.out", "3"},
       {"submissions/accepted/cpp.C",
        "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }"},
       {"submissions/accepted/liar.c", kWrongSum},
       {"submissions/accepted/other.hs", "main = print 3"},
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
  EXPECT_THAT(checks["submissions/accepted/other.hs"], StartsWith("skip no language"));
  EXPECT_EQ(checks["submissions/wrong_answer/fine.c"], "ok WA on secret/big");
  EXPECT_EQ(checks["submissions/wrong_answer/early.c"], "FAIL WA on secret/big; expected WA in sample");
  EXPECT_EQ(checks["submissions/mixed/marked.c"], "FAIL WA on secret/big; expected RTE");
  add({{"data/secret/big.in", "1 2 3\n"}});
  EXPECT_THAT(verified()["test data"], StartsWith("FAIL the input of secret/big is not valid"));
}

TEST_F(Packages, RegenMakesOnlyWhatIsMissingOrDifferent) {
  add({{"submissions/accepted/a.c", kRightSum},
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

TEST_F(Packages, WhatIsNotSupportedIsRefusedByName) {
  for (const auto& [yaml, name] : {std::pair{"type: submit-answer", "'submit-answer' is not supported"},
                                   {"problem_format_version: 2031-01", "'2031-01' is not supported"},
                                   {"grading: {objective: min}", "objective"},
                                   {"validator_flags: fuzzy", "'fuzzy'"},
                                   {"validation: custom", "needs an output validator"},
                                   {"libraries: gmp", "libraries: unknown key"}}) {
    describe(yaml);
    expect_refusal({"problems", sum}, name);
  }
  describe("type: scoring");
  add({{"data/testdata.yaml", "grading: custom"}});
  expect_refusal({"problems", sum}, "a custom grader (graders/) is not supported");
}

}  // namespace
}  // namespace support
