#include "course/files/rewriting.h"

#include <gmock/gmock.h>

namespace grader {
namespace {

TEST(Rewriting, AKeyIsReplacedWithAllItsLinesAndNothingElse) {
  const std::string yaml =
      "# top\nstaff:\n  teachers:\n  - a\n\n  # inner\n  assistants: [b]\n# about the id\n\"id\": "
      "x\nlist:\n- id: 1";
  EXPECT_EQ(with_key(yaml, "staff", "{}"), "# top\nstaff: {}\n# about the id\n\"id\": x\nlist:\n- id: 1\n");
  EXPECT_EQ(with_key(with_key(with_key(yaml, "staff", ""), "list", ""), "id", "y"),
            "# top\n# about the id\nid: y\n");
  EXPECT_EQ(with_key("a: 1", "b", "2"), "a: 1\nb: 2\n");
  EXPECT_EQ(with_teacher(yaml, "a"), yaml);
  EXPECT_THAT(with_teacher(yaml, "b"), testing::HasSubstr(R"(staff: {teachers: ["a","b"], assistants: []})"));
}

TEST(Rewriting, DatesKeepTheirTimeOfDayAcrossAChangeOfTheClocks) {
  EXPECT_EQ(with_dates_shifted("opens: 2027-03-22 # 2027-03-22\ndeadline: '2027-03-29 18:00'\ncloses: "
                               "2027-03-29T21:00:30Z\nrelease_tests: after_close\n"
                               "scoreboard: {freeze: 2027-03-22 10:00, thaw: 2027-03-29 10:00}\n",
                               7, "Europe/Berlin"),
            "opens: 2027-03-29 # 2027-03-22\ndeadline: '2027-04-05 18:00'\ncloses: 2027-04-05 "
            "23:00:30\nrelease_tests: after_close\n"
            "scoreboard: {freeze: 2027-03-29 10:00, thaw: 2027-04-05 10:00}\n");
}

TEST(Rewriting, ACopyNamesNoStudent) {
  Strings files;
  EXPECT_EQ(without_students("roster: a.csv\nextensions:\n  kim: 2d\ntitle: T\ndropped: [lee]\n", files),
            "title: T\n");
  EXPECT_EQ(files, Strings{"a.csv"});
}

}  // namespace
}  // namespace grader
