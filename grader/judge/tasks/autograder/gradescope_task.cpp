// The task of a Gradescope autograder. Its script runs as root in the problem's environment, with the
// student's files in /autograder/submission, and the results are read once every process has ended.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string_view>

#include "build/failure.h"
#include "core/bundled.h"
#include "io/calendar.h"
#include "io/hash.h"
#include "io/text.h"
#include "judge/tasks/autograder/autograder_results.h"
#include "judge/tasks/autograder/autograder_run.h"
#include "judge/tasks/task.h"
#include "problem/formats/autograded.h"

namespace grader {

extern const std::string_view sitecustomize_py;

namespace {

/// The shell stays, since sitecustomize.py reports on its standard error.
constexpr const char* kStartAutograder = R"sh(cd /autograder &&
cp -R /box/program/submission /box/program/metadata/submission_metadata.json . && rm -f results/results.json || exit
[ ! -f /etc/grader-warnings ] || cat /etc/grader-warnings
(exec ./run_autograder 2>&1)
exit)sh";

std::string metadata_time(Instant time) {
  return replace_all(format_utc(time), "Z", ".000000+00:00");
}

/// Gradescope's ids are numbers.
std::int64_t metadata_id(const std::string& name) {
  return whole_number(name).value_or(std::stoll(hash_of(name).substr(0, 7), nullptr, 16));
}

Json metadata_for(const Problem& problem, const Circumstances& given) {
  // Where no time is known, the work is on time.
  const Instant now = std::chrono::floor<Instant::duration>(std::chrono::system_clock::now());
  const Instant time = given.time.value_or(std::min(now, given.due.value_or(now)));
  const Instant due = given.due.value_or(given.closes.value_or(time + std::chrono::hours(1)));
  const std::string title = given.assignment.empty() ? problem.title : given.assignment;
  const bool is_team = given.people.size() > 1;
  Json metadata{
      {"id", std::max<std::int64_t>(given.id, 1)},
      {"created_at", metadata_time(time)},
      {"assignment",
       {{"due_date", metadata_time(due)},
        {"group_size", is_team ? Json(given.people.size()) : Json()},
        {"group_submission", is_team},
        {"id", metadata_id(title)},
        {"course_id", 1},
        {"late_due_date", given.closes > due ? Json(metadata_time(*given.closes)) : Json()},
        {"release_date", metadata_time(given.opens.value_or(std::min(time, due) - std::chrono::days(7)))},
        {"title", title},
        {"total_points",
         fmt::format("{:#}", problem.groups[0].points > 0 ? problem.groups[0].points : 100.0)}}},
      {"submission_method", "upload"},
      {"users", Json::array()},
      {"previous_submissions", Json::array()}};
  for (const auto& [id, name] :
       given.people.empty() ? std::vector<Circumstances::Person>{{"student", ""}} : given.people)
    metadata["users"].push_back(
        {{"email", id}, {"id", metadata_id(id)}, {"sid", id}, {"name", name.empty() ? id : name}});
  for (const Circumstances::EarlierSubmission& earlier : given.earlier) {
    const Grade grade = Json::parse(earlier.grade);
    Json& entry =
        metadata["previous_submissions"].emplace_back(Json{{"submission_time", metadata_time(earlier.time)},
                                                           {"score", grade.score.value_or(0)},
                                                           {"autograder_error", !grade.score}});
    if (&earlier == &given.earlier.back()) entry["results"] = results_from_grade(grade);
  }
  return metadata;
}

/// Empty unless a file's code names the autograder's own files in a way that the reference does not.
std::string sign_of_reaching(const std::vector<SourceFile>& files, const Problem& problem) {
  for (const char* path :
       {"autograder/results", "results/results.json", "autograder/source", "autograder/run_autograder",
        "../source/", "submission_metadata.json", "gradescope_utils.autograder_utils.json_test_runner"}) {
    const auto names_it = [&](const SourceFile& file) {
      // A clone may hold the course's own notes and scripts, and a notebook the output of a run there.
      return contains(file.text, path) && !matches_any({"*.md", "*.txt", "*.pdf", "*.log", "*run_autograder",
                                                        "*run_tests.py", "*setup.sh"},
                                                       file.name);
    };
    const auto found = std::ranges::find_if(files, names_it);
    const std::optional<Submission>& reference = problem.search.reference;
    if (found != files.end() && !(reference && std::ranges::any_of(reference->files, names_it)))
      return fmt::format("{} names {}", found->name, path);
  }
  return "";
}

Grade grade_of_run(const Problem& problem, const sandbox::Command& command, const sandbox::Result& result,
                   std::string reaching) {
  const std::string log = read_or_empty(command.output);
  if (const std::size_t at = result.errors.find("reached: "); at != std::string::npos)
    reaching = split(result.errors.substr(at + 9), '\n')[0];
  if (!reaching.empty())
    return held_grade(problem,
                      "the submission may be reaching for the results or the tests: " + reaching +
                          ". Read it, and set its score yourself",
                      log);
  const fs::path results = command.keep_in / "results.json";
  if (!fs::is_regular_file(results))
    return held_grade(problem,
                      "the autograder " +
                          (result.succeeded() ? "ended" : describe_ending(result, command.limits)) +
                          " without writing its results",
                      log + result.errors);
  Grade grade = grade_from_results(problem, read_start(results, 64 * kMiB), log);
  if (grade.score && grade.score <= 0 && log.starts_with("set-up warning: "))
    return held_grade(problem,
                      "the score is 0, which may be the fault of this " + log.substr(0, log.find('\n')), log);
  return grade;
}

Grade grade_with_script(const Problem& problem, const Submission& submission, Builder& builder,
                        const Runner& runner) {
  if (builder.root() == nullptr) throw std::runtime_error("the autograder has no environment");
  const TemporaryFile work = runner.temporary();
  sandbox::Command command{
      .argv = {"/bin/sh", "-c", kStartAutograder},
      .environment = concatenated(builder.root()->variables,
                                  {"HOME=/root", "TMPDIR=/tmp", "PYTHONPATH=/box/program/watch"}),
      .view = {.layers = builder.root()->layers},
      .program = work.path() / "program",
      .output = work.path() / "log",
      .keep_from = "/autograder/results",
      .limits = limits_for_autograder(problem.limits)};
  keep_files_in(work.path() / "results", command);
  Strings remarks;
  const std::vector<SourceFile> files = files_for_autograder(problem.task, submission.files, remarks);
  write_for_run(command.program, "submission", files);
  write_for_run(command.program, "watch", {{"sitecustomize.py", std::string(sitecustomize_py)}});
  write_for_run(command.program, "metadata",
                {{"submission_metadata.json", json_text(metadata_for(problem, submission.circumstances))}});
  const sandbox::Result result = run_autograder(command, runner);
  Grade grade = grade_of_run(problem, command, result, sign_of_reaching(files, problem));
  add_usage(problem, result, grade);
  return grade;
}

const Bundled<TaskType> kGradescopeTaskType({.name = kGradescopeTask,
                                             .has_plain_tests = false,
                                             .takes_other_inputs = false,
                                             .gives_own_verdict = true,
                                             .autograde = grade_with_script});

}  // namespace
}  // namespace grader
