// The class tests the tests.
#include "tests/support/cli.h"

namespace support {
namespace {

class Auditing : public Cli {
 protected:
  Auditing() {
    add_files({{"reference.c", kRightSum}});
    describe("reference: reference.c\ninput: 'a: -1000..1000, b: -1000..1000'");
  }

  /// A program that is right unless the condition holds.
  void hand_in(const std::string& student, const std::string& condition) {
    home.write("class/" + student + ".c",
               c_program("printf(\"%d\\n\", " + condition + " ? 9999 : a + b); // " + student + "\n"));
  }
  Json batch(const Strings& options = {}) {
    return grader(
               grader::concatenated({"batch", sum, home / "class", "--out", home / "out", "--json"}, options))
        .json();
  }
};

TEST_F(Auditing, TiesAndAProgramsOwnConstantsExposeItAndTheInputsBecomeTests) {
  for (const char* student : {"right1", "right2", "right3"}) hand_in(student, "0");
  hand_in("ties", "a == b");
  hand_in("constant", "b == 731");
  const Json first = batch();
  const Json& audit = first.at("audit").at(0);
  EXPECT_EQ(audit["examined"], 5);
  EXPECT_EQ(audit["students"], Json({"constant", "ties"}));
  for (const Json& student : first["students"]) EXPECT_EQ(student["score"], 100);
  EXPECT_THAT(read(home / "out/feedback/ties.txt"), Not(HasSubstr("9999")));
  EXPECT_EQ(batch()["audit"], first["audit"]);

  const Strings harden{"harden", sum, "--from", home / "out/grades.json", "--write", "--json"};
  EXPECT_EQ(grader(harden).json()["newly_caught"].size(), 2U);
  EXPECT_TRUE(grader(harden).json()["tests"].empty());
  const Json after = batch({"--no-audit"});
  EXPECT_FALSE(after.contains("audit"));
  EXPECT_EQ(after["changes"].size(), 2U);
}

TEST_F(Auditing, WhereMostAgreeAgainstTheReferenceNobodyIsBlamed) {
  for (const char* student : {"a", "b", "c"}) hand_in(student, "a == b");
  hand_in("right", "0");
  const Json audit = batch().at("audit").at(0);
  EXPECT_TRUE(audit["students"].empty());
  EXPECT_EQ(audit["doubts"].at(0)["differing"], Json({"a", "b", "c"}));
}

TEST_F(Auditing, ATestThatNoProgramPassesIsNamed) {
  add_files({{"testdata/secret/odd.in", "555 1\n"}, {"testdata/secret/odd.ans", "556\n"}});
  for (const char* student : {"a", "b", "c", "d", "e"}) hand_in(student, "a == 555");
  const Json book = batch();
  EXPECT_THAT(book["notes"].dump(), HasSubstr("passes 1 test: secret/odd"));
}

}  // namespace
}  // namespace support
