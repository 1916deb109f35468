// The task of a whole program that reads standard input and prints to standard output.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "build/builder.h"
#include "build/program.h"
#include "build/runner.h"
#include "core/bundled.h"
#include "core/problem.h"
#include "io/files.h"
#include "io/text.h"
#include "judge/tasks/checkers.h"
#include "judge/tasks/passes.h"
#include "judge/tasks/task.h"
#include "judge/tasks/test_run.h"
#include "plugin/checker.h"
#include "sandbox/command.h"

namespace grader {
namespace {

constexpr std::size_t kMaxFilesShown = 5;

/// The first by name, without those that the test gave it only to read.
Exhibits files_written(const fs::path& folder, const TestCase& test) {
  std::set<std::string> names;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, missing)) {
    const std::string name = entry.path().lexically_relative(folder);
    if (fs::is_regular_file(entry.symlink_status()) &&
        (!test.files.contains(name) || test.writes.contains(name)))
      names.insert(name);
  }
  Exhibits files;
  for (const std::string& name : names) {
    if (files.size() == kMaxFilesShown) break;
    files.emplace_back("Wrote " + printable(name), printable(read_start(folder / name, kMaxExhibitBytes)));
  }
  return files;
}

class StandardTask : public Task {
 public:
  explicit StandardTask(const Runner& runner) : runner_(runner) {}

  std::optional<CheckerResult> run(TestRun& run, const Checkers& checkers) const override {
    const TemporaryFile left = runner_.temporary();
    const std::map<std::string, Blob>& writes = run.test().writes;
    const bool shows_files =
        run.options().exhibits != nullptr &&
        std::ranges::any_of(run.all_tests(), [](const TestCase& test) { return !test.writes.empty(); });
    int status = 0;
    std::optional<CheckerResult> opinion = run_passes(
        run, checkers,
        [&](sandbox::Command command, const CheckerFiles&, bool alone, const std::stop_token& cancel) {
          if (!writes.empty() || shows_files) keep_files_in(left.path(), command);
          sandbox::Result result = runner_.run(command, alone, cancel);
          status = result.code;
          // An uncaught exception ends a program with a status too.
          if (writes.contains(kExitStatus) && result.ending == sandbox::Ending::exited &&
              !contains_any(result.errors, run.program().language->failures.crash_errors))
            result.code = 0;
          return TestRun::Run{result};
        });
    if (opinion && writes.contains(kExitStatus) && status != expected_status(run.test()))
      return CheckerResult{
          false, fmt::format("expected the exit status {}, found {}", expected_status(run.test()), status)};
    if (shows_files) *run.options().exhibits = files_written(left.path(), run.test());
    for (const auto& [name, expected] : writes) {
      if (!opinion || !opinion->accepted) break;
      if (name == kExitStatus) continue;
      if (name == kStandardError) {
        fs::remove_all(left.path() / name);
        write_file(left.path() / name, run.last_run().result.errors);
      }
      if (!fs::is_regular_file(left.path() / name))
        return CheckerResult{false, "the program wrote no file named " + printable(name)};
      CheckerResult on_file = checkers.check({run.test().input.path, expected.path, left.path() / name,
                                              checkers.arguments_for(run.test().checker_arguments)});
      on_file.message = printable(name) + ", " + on_file.message;
      if (!on_file.accepted) return on_file;
    }
    return opinion;
  }

  Runner::Captured make_answer(const TestCase& test, const sandbox::Command& reference) const override {
    return runner_.capture(reference, expected_status(test));
  }

 private:
  const Runner& runner_;
};

std::unique_ptr<Task> make_standard_task(const TaskSettings& /*task*/, const Checking& /*checking*/,
                                         Builder& /*builder*/, const Runner& runner) {
  return std::make_unique<StandardTask>(runner);
}

const Bundled<TaskType> kStandardTask({.name = "standard", .make = make_standard_task});

}  // namespace
}  // namespace grader
