#include "judge/tasks/autograder/autograder_results.h"

#include <gmock/gmock.h>

#include "problem/formats/autograded.h"

namespace grader {
namespace {

Grade grade_of_results(const std::string& results) {
  return grade_from_results({.task = {.type = kGradescopeTask}, .groups = {{.name = "tests"}}}, results,
                            "the log");
}

TEST(AutograderResults, TheTopScoreWinsAndNumbersMayBeTexts) {
  const Grade summed =
      grade_of_results(R"({"tests": [{"score": "1.5", "max_score": 2}, {}, {"score": 3, "max_score": 3}]})");
  EXPECT_EQ(summed.score, 4.5);
  EXPECT_EQ(summed.max_score, 5);
  EXPECT_EQ(summed.verdict, Verdict::wrong_answer);
  EXPECT_EQ(grade_of_results(R"({"score": 5, "tests": [{"score": 0, "max_score": 5}]})").verdict,
            Verdict::accepted);
}

TEST(AutograderResults, WithoutAScoreTheGradeIsHeldWithItsLog) {
  for (const char* results :
       {"", "{", "[]", "{}", R"({"tests": [{"status": "passed"}]})", R"({"score": 1e300})"}) {
    const Grade grade = grade_of_results(results);
    EXPECT_TRUE(grade.is_held() && !grade.score) << results;
    EXPECT_THAT(grade.message, testing::HasSubstr("the log"));
    EXPECT_THAT(Json(student_view(grade)).dump(), testing::Not(testing::HasSubstr("the log")));
  }
}

TEST(AutograderResults, StudentsLearnOfEachTestOnlyInItsTime) {
  const Grade grade = grade_of_results(
      R"({"score": 1, "visibility": "after_due_date", "stdout_visibility": "after_published", "tests": [
    {"name": "a", "visibility": "visible"}, {"name": "b"}, {"name": "c", "visibility": "after_published"},
    {"name": "d", "visibility": "hidden"}, {"name": "e", "visibility": "hiden"}]})");
  const auto seen_at = [&](Disclosure until) {
    Grade own = Json(grade);
    disclose(own, until);
    own = student_view(own);
    std::string names;
    for (const TestResult& test : own.tests) names += test.name;
    return names + std::to_string(own.report.value().printouts.size());
  };
  EXPECT_EQ(seen_at(Disclosure::at_once), "a0");
  EXPECT_EQ(seen_at(Disclosure::after_due_date), "ab0");
  EXPECT_EQ(seen_at(Disclosure::after_published), "abc1");
  EXPECT_FALSE(samples_view(grade).score);
}

TEST(AutograderResults, EveryFormatBecomesText) {
  const Grade grade = grade_of_results(
      R"({"score": 1, "tests": [{"output": "\u001b[31mred\u001b[0m", "output_format": "ansi"},
    {"output": "<p>a &lt; b</p><script>x</script>", "output_format": "html"}, {"output": "<b>as is</b>"}]})");
  EXPECT_EQ(grade.tests[0].message, "red");
  EXPECT_THAT(grade.tests[1].message,
              testing::AllOf(testing::HasSubstr("< b"), testing::Not(testing::HasSubstr("<p>"))));
  EXPECT_EQ(grade.tests[2].message, "<b>as is</b>");
}

}  // namespace
}  // namespace grader
