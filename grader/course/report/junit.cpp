#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <pugixml.hpp>
#include <sstream>
#include <string>

#include "core/bundled.h"
#include "core/grade.h"
#include "core/gradebook.h"
#include "core/verdict.h"
#include "io/files.h"
#include "plugin/reporter.h"

namespace grader {
namespace {

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = value.c_str();
}

std::string in_seconds(std::int64_t ms) {
  return fmt::format("{:.3f}", static_cast<double>(ms) / 1000);
}

void add_case(pugi::xml_node suite, const std::string& problem, const TestResult& test) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "name", test.name);
  set(node, "classname", problem);
  set(node, "time", in_seconds(test.time_ms));
  if (test.verdict == Verdict::skipped) node.append_child("skipped");
  if (!is_failure(test.verdict)) return;
  const pugi::xml_node failure =
      node.append_child(test.verdict == Verdict::judge_error ? "error" : "failure");
  set(failure, "type", std::string(code_of(test.verdict)));
  set(failure, "message", test.message);
  failure.text() = test.errors.c_str();
}

void add_suite(pugi::xml_document& document, const Student& student, const std::string& problem,
               const Part& part) {
  pugi::xml_node suite = document.append_child("testsuite");
  std::int64_t total_ms = 0;
  if (!part.grade) {
    add_case(suite, problem, {.name = "submission"});
  } else {
    const Grade& grade = *part.grade;
    // Otherwise a program that never ran would show only skipped tests, and pass.
    if (is_failure(grade.verdict) && grade.first_failure() == nullptr) {
      add_case(suite, problem,
               {.name = "compile",
                .verdict = grade.verdict,
                .message = std::string(words_for(grade.verdict)),
                .errors = grade.message + grade.compile_log});
    }
    for (const TestResult& test : grade.tests) {
      add_case(suite, problem, test);
      total_ms += test.time_ms;
    }
  }
  const auto count = [&](const char* child) {
    return std::to_string(std::count_if(suite.begin(), suite.end(), [&](pugi::xml_node node) {
      return child == nullptr || node.child(child);
    }));
  };
  set(suite, "name", student.id + "/" + problem);
  set(suite, "tests", count(nullptr));
  set(suite, "failures", count("failure"));
  set(suite, "errors", count("error"));
  set(suite, "skipped", count("skipped"));
  set(suite, "time", in_seconds(total_ms));
}

void write_junit(const Gradebook& book, const std::filesystem::path& folder) {
  OutputFile out(folder / "junit.xml");
  out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  for (const Student& student : book.students) {
    pugi::xml_document suites;
    for (std::size_t i = 0; i < student.parts.size(); ++i)
      add_suite(suites, student, book.problems[i].id, student.parts[i]);
    std::ostringstream text;
    suites.print(text, " ");
    out.write(text.view());
  }
  out.write("</testsuites>\n");
}

const Bundled<Reporter> kJunitReporter({"junit", write_junit});

}  // namespace
}  // namespace grader
