// The task whose submission is no program, but a file with the answer to each test. A test's arguments are
// its name and, where a file of any name will do, "*".
#include <memory>
#include <optional>
#include <string>

#include "core/bundled.h"
#include "core/problem.h"
#include "core/strings.h"
#include "intake/arrangement.h"
#include "io/files.h"
#include "io/text.h"
#include "judge/tasks/task.h"

namespace grader {

namespace {

class OutputOnlyTask : public Task {
 public:
  std::optional<CheckerResult> run(TestRun& run, const Checkers& checkers) const override {
    const TestCase& test = run.test();
    const std::string& wanted = test.arguments.at(0);
    const auto likeness = [&](const std::string& name) {
      const std::string stem = fs::path(name).replace_extension();
      const std::size_t shared = common_ending(stem, wanted);
      // sample/1.out is no answer to secret/1.
      const bool is_anothers = shared < split(stem, '/').size() && shared < split(wanted, '/').size() &&
                               contains(stem, "sample/") != wanted.starts_with("sample/");
      return std::pair(is_anothers ? 0 : shared, -std::ssize(name));
    };
    const std::string name = std::ranges::max(run.program().layout.names, {}, likeness);
    if (likeness(name).first == 0 && !contains(test.arguments, "*"))
      return CheckerResult{false,
                           "no file is named " + printable(fs::path(wanted).filename().native()) + ".out"};
    write_file(run.command().output, read_own_file(run.program().build.value().files / name));
    return checkers.check({test.input.path, test.answer.path, run.command().output,
                           checkers.arguments_for(test.checker_arguments)});
  }

  Runner::Captured make_answer(const TestCase& /*test*/,
                               const sandbox::Command& /*reference*/) const override {
    return {"is no program that could answer a test"};
  }
};

const Bundled<TaskType> kOutputOnlyTask(
    {.name = "output-only",
     .takes_other_inputs = false,
     .build = [](const TaskSettings&, Recipe& recipe) { recipe.step = Recipe::Step::keep_files; },
     .make = [](const TaskSettings&, const Checking&, Builder&, const Runner&) -> std::unique_ptr<Task> {
       return std::make_unique<OutputOnlyTask>();
     }});

}  // namespace

}  // namespace grader
