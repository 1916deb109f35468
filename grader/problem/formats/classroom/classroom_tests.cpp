#include "problem/formats/classroom/classroom_tests.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/units.h"
#include "io/json.h"
#include "io/text.h"
#include "io/yaml.h"

namespace grader {

namespace {

constexpr const char* kClassroomList = ".github/classroom/autograding.json";
constexpr const char* kClassroomWorkflow = ".github/workflows/classroom.yml";

bool has_grader_steps(const fs::path& folder) {
  return contains_any(read_or_empty(folder / kClassroomWorkflow),
                      {"-command-grader", "-io-grader", "-python-grader"});
}

/// Classroom's own form writes some numbers as texts.
double number_in_list(const Json& test, const std::string& key, const fs::path& file) {
  const double number = number_at(test, key).value_or(parse_number(text_at(test, key)).value_or(0));
  if (!(number >= 0 && number <= 1e6))
    throw InputError(file.string() + ": '" + key + "' must be from 0 to 1000000");
  return number;
}

ClassroomTests read_list(const fs::path& file) {
  const std::string text = read_text(file, 16 * kMiB);
  Json list;
  try {
    list = parse_json(text);
  } catch (const std::exception& error) {
    throw InputError(file.string() + ": this is not valid JSON: " + excerpt(error.what(), 200));
  }
  ClassroomTests found;
  for (const Json& test : member_at(list, "tests")) {
    if (text_at(test, "run").empty())
      throw InputError(file.string() + ": each test needs a command under 'run'");
    const double minutes = number_in_list(test, "timeout", file);
    found.tests.push_back({text_at(test, "name"), text_at(test, "setup"), text_at(test, "run"),
                           text_at(test, "input"), text_at(test, "output"), text_at(test, "comparison"),
                           minutes > 0 ? minutes : 1, true, number_in_list(test, "points", file)});
  }
  return found;
}

ClassroomTest read_grader_step(const Yaml& step) {
  const Yaml with = step["with"];
  const auto text = [&](const char* key) { return std::string(trim(with[key].text_or(""))); };
  const auto number = [&](const char* key, double fallback) {
    return text(key).empty() ? fallback : with[key].number(0, 1e6);
  };
  const bool is_pytest = contains(step["uses"].text(), "-python-grader");
  ClassroomTest test{.name = text("test-name").empty() ? step["name"].text_or("pytest") : text("test-name"),
                     .setup = text("setup-command"),
                     .run = text("command"),
                     .comparison = is_pytest ? "pytest" : text("comparison-method"),
                     .minutes = number("timeout", 10),
                     .points = std::floor(number("max-score", 0))};
  if (test.run.empty() && !is_pytest) with["command"].expected("the command to run");
  if (contains(step["uses"].text(), "-io-grader")) {
    test.input = text("input");
    test.output = text("expected-output");
  }
  return test;
}

ClassroomTests read_workflow(const fs::path& file) {
  std::vector<Yaml> steps;
  for (const auto& [name, job] : Yaml::load(file)["jobs"].entries()) {
    for (const Yaml& step : job["steps"].items()) steps.push_back(step);
  }
  // Only the tests that the reporter is told of count.
  Strings reported;
  for (const Yaml& step : steps) {
    if (contains(step["uses"].text_or(""), "grading-reporter"))
      reported = split_words(lower(replace_all(step["with"]["runners"].text_or(""), ",", " ")));
  }
  ClassroomTests found;
  for (const Yaml& step : steps) {
    if (contains_any(step["uses"].text_or(""), {"-command-grader", "-io-grader", "-python-grader"})) {
      ClassroomTest& test = found.tests.emplace_back(read_grader_step(step));
      if (!reported.empty() && !contains(reported, lower(step["id"].text_or("")))) test.points = 0;
    } else if (step["run"] && found.tests.empty() &&
               !contains_any(step["run"].text(), {"${{", "GITHUB_", "git "})) {
      found.preparations.push_back(step["run"].text());
    }
  }
  return found;
}

}  // namespace

bool has_classroom_tests(const fs::path& folder) {
  return is_reachable(folder / kClassroomList) || has_grader_steps(folder);
}

ClassroomTests read_classroom_tests(const fs::path& folder) {
  const fs::path file = folder / (has_grader_steps(folder) ? kClassroomWorkflow : kClassroomList);
  ClassroomTests found = has_grader_steps(folder) ? read_workflow(file) : read_list(file);
  if (found.tests.empty()) throw InputError(file.string() + ": it lists no tests");
  // Without any points, Classroom says only whether all tests pass.
  if (std::ranges::none_of(found.tests, [](const ClassroomTest& test) { return test.points > 0; })) {
    for (ClassroomTest& test : found.tests) test.points = 1;
  }
  return found;
}

}  // namespace grader
