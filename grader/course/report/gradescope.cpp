#include <fmt/core.h>

#include <algorithm>

#include "core/bundled.h"
#include "core/grade.h"
#include "core/gradebook.h"
#include "core/strings.h"
#include "core/verdict.h"
#include "course/report/reporters.h"
#include "course/report/single_submission.h"
#include "io/files.h"
#include "io/json.h"
#include "plugin/reporter.h"

namespace grader {
namespace {

/// Gradescope shows all of it to the student, and takes text for HTML unless told otherwise.
Json results_for(const Gradebook& book, const Student& student) {
  Json results{
      {"output", feedback_text(book, student)}, {"output_format", "text"}, {"stdout_visibility", "hidden"}};
  // Without any score Gradescope reports that grading failed, and records no zero.
  if (!student.score) return results;
  results["score"] = json_number(student.score);
  results["tests"] = Json::array();
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    if (!student.parts[i].grade) continue;
    const Grade grade = student_view(*student.parts[i].grade);
    const double scale = grade.max_score > 0 ? book.problems[i].weight / grade.max_score : 0;
    for (const GroupResult& group : grade.groups) {
      const bool passed = std::ranges::all_of(grade.tests, [&](const TestResult& test) {
        return test.group != group.name || test.verdict == Verdict::accepted;
      });
      results["tests"].push_back({{"name", fmt::format("{}: {}", book.problems[i].id, group.name)},
                                  {"name_format", "text"},
                                  {"score", json_number(group.score * scale)},
                                  {"max_score", json_number(group.max_score * scale)},
                                  {"status", passed ? "passed" : "failed"}});
    }
  }
  return results;
}

void write_gradescope(const Gradebook& book, const fs::path& folder) {
  const Strings stems = file_stems(book);
  for (std::size_t i = 0; i < stems.size(); ++i) {
    const fs::path own_folder = book.layout == kSingleSubmission ? folder : folder / "gradescope" / stems[i];
    write_file(own_folder / "results.json", json_text(results_for(book, book.students[i])));
  }
}

const Bundled<Reporter> kGradescopeReporter({"gradescope", write_gradescope});

}  // namespace
}  // namespace grader
