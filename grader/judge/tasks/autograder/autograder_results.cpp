#include "judge/tasks/autograder/autograder_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/scoring.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/html.h"
#include "io/text.h"
#include "problem/formats/autograded.h"

namespace grader {

namespace {

constexpr std::size_t kMaxReportedTests = 2000;
constexpr std::size_t kMaxReportedText = 16 * kKiB;

/// Autograders write numbers as texts too.
std::optional<double> reported_number(const Json& json, const std::string& key) {
  const std::optional<double> number =
      member_at(json, key).is_string() ? parse_number(trim(text_at(json, key))) : number_at(json, key);
  return number && std::abs(*number) <= 1e9 ? number : std::nullopt;
}

std::string reported_word(const Json& json, const std::string& key, const std::string& fallback) {
  const Json& member = member_at(json, key);
  return member.is_number() ? member.dump() : text_at(json, key).empty() ? fallback : text_at(json, key);
}

/// Every format becomes plain text, so that nothing that a student's program printed is ever markup.
std::string reported_text(std::string text, const std::string& format) {
  if (text.size() > kMaxReportedText)
    text =
        text.substr(0, kMaxReportedText / 2) + "\n[...]\n" + text.substr(text.size() - kMaxReportedText / 2);
  const bool has_tags = match_groups(R"((?s).*?(</\w+>|<br ?/?>|&\w+;))", text, {}).has_value();
  if (format == "simple_format" && has_tags) text = replace_all(text, "\n", "<br>");
  if (format == "html" || (format == "simple_format" && has_tags)) text = markdown_from_html(text);
  text = replace_matches(R"(\x1b\[[0-9;?]*[A-Za-z]|\r(?=\n))", text, "");
  text.erase(text.find_last_not_of(" \t\n") + 1);
  return printable(text);
}

TestResult reported_test(const Json& test, const Json& results, std::size_t index) {
  const std::string visibility =
      reported_word(test, "visibility", reported_word(results, "visibility", "visible"));
  const std::string name =
      reported_text(reported_word(test, "name", ""),
                    reported_word(test, "name_format", reported_word(results, "test_name_format", "text")));
  const std::string number = reported_word(test, "number", "");
  TestResult result{
      .name =
          excerpt(name.empty() ? fmt::format("test {}", number.empty() ? std::to_string(index + 1) : number)
                  : number.empty() ? name
                                   : number + ") " + name,
                  300),
      .visible = visibility == "visible",
      .message = reported_text(
          reported_word(test, "output", ""),
          reported_word(test, "output_format", reported_word(results, "test_output_format", "text"))),
      .has_usage = false,
      .score = reported_number(test, "score"),
      .max_score = reported_number(test, "max_score"),
      .disclosure = visibility == "verdict_only" ? Disclosure::at_once : disclosure_named(visibility)};
  const std::string status = text_at(test, "status");
  const bool has_passed =
      status.empty() ? result.score.value_or(0) >= result.max_score.value_or(0) - 1e-9 : status == "passed";
  result.verdict = has_passed ? Verdict::accepted : Verdict::wrong_answer;
  if (const double share = result.max_score > 0 ? result.score.value_or(0) / *result.max_score : 0;
      share > 0 && share < 1)
    result.share = share;
  return result;
}

AutograderReport report_of(const Json& results, const std::string& log) {
  AutograderReport report;
  const std::string output = reported_text(reported_word(results, "output", ""),
                                           reported_word(results, "output_format", "simple_format"));
  if (!output.empty()) report.printouts.push_back({"Output", output});
  if (!trim(log).empty())
    report.printouts.push_back({"The autograder's log", reported_text(log, "text"),
                                disclosure_named(text_at(results, "stdout_visibility"))});
  for (const Json& value : member_at(results, "leaderboard")) {
    if (report.leaderboard.size() == 20 || text_at(value, "name").empty()) continue;
    report.leaderboard.push_back({excerpt(text_at(value, "name")), excerpt(text_at(value, "value")),
                                  number_at(value, "value"), text_at(value, "order") == "asc"});
  }
  if (const std::string data = results.contains("extra_data") ? json_text(results["extra_data"], true) : "";
      data.size() <= 64 * kKiB)
    report.extra_data = data;
  return report;
}

}  // namespace

Grade held_grade(const Problem& problem, const std::string& reason, const std::string& log) {
  Grade grade = blank_grade(problem, kNoLanguage);
  grade.message = printable(reason + (trim(log).empty() ? "" : ". Its log ends with:\n" + last_lines(log)));
  grade.tests = {{.name = "autograder",
                  .verdict = Verdict::judge_error,
                  .message = fmt::format("{}: {}", kHeldMark, printable(reason)),
                  .has_usage = false}};
  grade.report = report_of(Json::object(), log);
  return grade;
}

Grade grade_from_results(const Problem& problem, const std::string& text, const std::string& log) {
  Json results;
  try {
    results = parse_json(is_utf8(text) ? plain_text(text) : plain_text(text, "ISO-8859-1"),
                         kMaxKeysOfATeachersJson);
  } catch (const std::exception& error) {
    return held_grade(problem,
                      trim(text).empty()
                          ? "the autograder wrote no results"
                          : "the autograder's results are not valid JSON: " + excerpt(error.what(), 200),
                      log);
  }
  Grade grade = blank_grade(problem, kNoLanguage);
  const Json& tests = member_at(results, "tests");
  if (tests.size() > kMaxReportedTests)
    return held_grade(problem,
                      "the autograder reported more than the limit of " + count_of(kMaxReportedTests, "test"),
                      log);
  double most = 0;
  for (std::size_t i = 0; tests.is_array() && i < tests.size(); ++i) {
    TestResult& test = grade.tests.emplace_back(reported_test(tests[i], results, i));
    test.group = problem.groups[0].name;
    if (test.score) grade.score = grade.score.value_or(0) + *test.score;
    most += test.max_score.value_or(0);
  }
  if (const std::optional<double> total = reported_number(results, "score")) grade.score = total;
  if (!grade.score) return held_grade(problem, "the autograder's results hold no score", log);
  if (grade.max_score == 0) grade.max_score = most;
  // Thirds must add up to the whole.
  if (std::abs(*grade.score - grade.max_score) < 1e-7) grade.score = grade.max_score;
  const bool is_full = grade.max_score > 0 ? grade.score >= grade.max_score
                                           : grade.first_failure() == nullptr &&
                                                 (grade.score > 0 || problem.task.type != kGradescopeTask);
  grade.verdict = is_full ? Verdict::accepted : Verdict::wrong_answer;
  grade.groups = {{problem.groups[0].name, *grade.score, grade.max_score}};
  grade.report = report_of(results, log);
  return grade;
}

Json results_from_grade(const Grade& grade) {
  Json results{{"score", json_number(grade.score)}, {"output", ""}, {"tests", Json::array()}};
  for (const TestResult& test : grade.tests) {
    Json& entry = results["tests"].emplace_back(
        Json{{"name", test.name},
             {"output", test.message},
             {"status", test.verdict == Verdict::accepted ? "passed" : "failed"},
             {"visibility", name_of(test.disclosure)}});
    if (test.score) entry["score"] = *test.score;
    if (test.max_score) entry["max_score"] = *test.max_score;
  }
  if (!grade.report) return results;
  for (const Printout& printout : grade.report->printouts) {
    if (printout.title == "Output") results["output"] = printout.text;
  }
  if (!grade.report->extra_data.empty()) results["extra_data"] = Json::parse(grade.report->extra_data);
  return results;
}

}  // namespace grader
