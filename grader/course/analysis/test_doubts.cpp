#include "course/analysis/test_doubts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/verdict.h"

namespace grader {

namespace {

/// With fewer, what they share may be chance.
constexpr std::size_t kLeastPrograms = 5;

}  // namespace

std::vector<Note> doubts_about_tests(const Gradebook& book, std::size_t problem) {
  std::map<std::string, std::size_t> passes;
  std::map<std::string, std::size_t> failures;
  std::map<std::pair<std::string, Verdict>, std::size_t> first_failures;
  std::size_t programs = 0;
  for (const Student& student : book.students) {
    const std::optional<Grade>& grade = student.parts[problem].grade;
    if (!grade || !grade->score || grade->verdict == Verdict::compile_error) continue;
    ++programs;
    for (const TestResult& test : grade->tests) {
      if (test.verdict != Verdict::skipped)
        ++(test.verdict == Verdict::accepted ? passes : failures)[test.name];
    }
    if (const TestResult* first = grade->first_failure()) ++first_failures[{first->name, first->verdict}];
  }
  Strings unpassed;
  for (const auto& [name, count] : failures) {
    if (count >= kLeastPrograms && !passes.contains(name)) unpassed.push_back(name);
  }
  const std::string& id = book.problems[problem].id;
  const char* advice = "check that the statement asks for what is expected there";
  std::vector<Note> notes;
  if (!unpassed.empty() && !passes.empty()) {
    const std::size_t count = unpassed.size();
    unpassed.resize(std::min<std::size_t>(count, 10));
    notes.push_back({.text = fmt::format("no program for {} passes {}: {}", id, count_of(count, "test"),
                                         join(unpassed, ", ")),
                     .advice = advice});
  }
  for (const auto& [failure, count] : first_failures) {
    if (programs >= kLeastPrograms && 2 * count > programs && passes.contains(failure.first))
      notes.push_back({.text = fmt::format("{} of {} programs for {} first fail on {}, with {}", count,
                                           programs, id, failure.first, code_of(failure.second)),
                       .advice = advice});
  }
  return notes;
}

Strings leads_in(const Gradebook& book, std::size_t problem) {
  std::map<std::string, int> counts;
  for (const Student& student : book.students) {
    const std::optional<Grade>& grade = student.parts[problem].grade;
    if (grade && grade->counterexample && grade->counterexample->found)
      ++counts[grade->counterexample->input];
  }
  Strings leads;
  for (const auto& [input, count] : counts) leads.push_back(input);
  std::ranges::stable_sort(leads, std::greater(), [&](const std::string& input) { return counts[input]; });
  leads.resize(std::min<std::size_t>(leads.size(), 50));
  return leads;
}

std::vector<std::size_t> students_caught_by(const Audit& audit) {
  std::set<std::size_t> students;
  for (const Audit::Input& test : audit.tests) students.insert(test.students.begin(), test.students.end());
  return {students.begin(), students.end()};
}

std::string headline_of(const Audit& audit) {
  const std::size_t wrong = students_caught_by(audit).size();
  if (wrong == 0) return "";
  return fmt::format(
      "{} of {} with full marks {} wrong on {}", wrong, count_of(audit.examined, "program"),
      wrong == 1 ? "is" : "are",
      audit.tests.size() == 1 ? "this input" : fmt::format("one of these {} inputs", audit.tests.size()));
}

}  // namespace grader
