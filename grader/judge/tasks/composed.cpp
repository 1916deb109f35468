// The task whose tests are code: they are put into one program with the student's answer, which runs as on a
// Jobe server. The settings are:
//   language, parameters   for Jobe
//   program, separator     see QuestionType
//   replacement, near      what is replaced in the answer; whether case and repeated blanks are ignored
//   tests, inputs, hidden  for each test: its code, its input, and what of its code students must not see
// A test's checker argument is its number in those lists, from 1.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "build/builder.h"
#include "build/jobe_run.h"
#include "build/runner.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/text.h"
#include "judge/tasks/checkers.h"
#include "judge/tasks/task.h"
#include "judge/tasks/test_run.h"
#include "plugin/checker.h"

namespace grader {

namespace {

std::string without_case_and_repeats(const std::string& text) {
  std::string reduced;
  for (const char letter : lower(text)) {
    const auto is_blank = [](char each) { return each == ' ' || each == '\t'; };
    if (letter == '\n') reduced.erase(reduced.find_last_not_of(" \t") + 1);
    if (is_blank(letter) && !reduced.empty() && is_blank(reduced.back())) {
      reduced.back() = ' ';
    } else if (letter != '\n' || (!reduced.empty() && reduced.back() != '\n')) {
      reduced += letter;
    }
  }
  return reduced;
}

class ComposedTask : public Task {
 public:
  ComposedTask(const TaskSettings& task, Builder& builder, const Runner& runner)
      : settings_(task.settings), builder_(builder), runner_(runner) {}

  std::optional<CheckerResult> run(TestRun& run, const Checkers& checkers) const override {
    const TestCase& test = run.test();
    if (test.input.hash.empty())
      throw InputError("this problem's tests are code, so it takes no other input");
    const std::shared_ptr<Results> results = results_for(run.command());
    Batch& batch = test.visible ? results->visible : results->all;
    std::call_once(batch.once, [&] { batch.by_test = run_all(run); });
    if (!batch.by_test.contains(index_of(test)))
      return CheckerResult{false, "not run, since an earlier test ended in an error"};
    const JobeResult& result = batch.by_test.at(index_of(test));
    run.measure(run.command(), [&](const sandbox::Command&, bool, const std::stop_token&) {
      return TestRun::Run{result.run};
    });
    if (result.outcome == JobeOutcome::compile_error)
      return CheckerResult{.message = compile_errors_to_show(run, result), .verdict = Verdict::compile_error};
    if (result.outcome != JobeOutcome::success) {
      if (!result.run.succeeded()) return std::nullopt;
      return CheckerResult{.message = "wrote to standard error", .verdict = Verdict::runtime_error};
    }
    const TemporaryFile answer = runner_.temporary();
    const auto compared = [&](const std::string& text) {
      return setting("near").empty() ? text : without_case_and_repeats(text);
    };
    write_file(answer.path(), compared(read_own_file(test.answer.path)));
    write_file(run.command().output, compared(result.output));
    return checkers.check({test.input.path, answer.path(), run.command().output});
  }

  Runner::Captured make_answer(const TestCase& /*test*/,
                               const sandbox::Command& /*reference*/) const override {
    return {"cannot answer a test that is code"};
  }

 private:
  /// What one program did on some tests, by their index, up to its first error.
  struct Batch {
    std::once_flag once;
    std::map<std::size_t, JobeResult> by_test;
  };
  /// What a program prints in a visible test is shown, so those tests run without the code of the hidden
  /// ones.
  struct Results {
    Batch visible;
    Batch all;
  };

  static std::size_t index_of(const TestCase& test) { return std::stoul(test.checker_arguments.at(0)) - 1; }

  const std::string& setting(const char* name) const { return settings_.at(name).at(0); }

  std::shared_ptr<Results> results_for(const sandbox::Command& command) const {
    const std::size_t most = 4 * static_cast<std::size_t>(runner_.slots());
    const std::lock_guard lock(mutex_);
    const auto known =
        std::ranges::find_if(recent_, [&](const auto& each) { return each.first == command.program; });
    if (known != recent_.end()) return known->second;
    if (recent_.size() == most) recent_.pop_front();
    return recent_.emplace_back(command.program, std::make_shared<Results>()).second;
  }

  /// Tests without input first share one program, and with it their variables. If that fails, each gets its
  /// own.
  std::map<std::size_t, JobeResult> run_all(const TestRun& run) const {
    std::set<std::size_t> indexes;
    for (const TestCase& test : run.all_tests()) {
      if (test.visible || !run.test().visible) indexes.insert(index_of(test));
    }
    Strings tests;
    bool has_input = false;
    for (const std::size_t i : indexes) {
      tests.push_back(settings_.at("tests").at(i));
      has_input |= !settings_.at("inputs").at(i).empty();
    }
    std::map<std::size_t, JobeResult> results;
    if (!setting("separator").empty() && tests.size() > 1 && !has_input) {
      const std::string separator = random_secret();
      JobeResult whole =
          run_program(run, join(tests, replace_all(setting("separator"), "{separator}", separator)), "");
      const Strings outputs =
          split(replace_all(std::exchange(whole.output, ""), separator + "\n", "\x1e"), '\x1e');
      if (whole.outcome == JobeOutcome::success && outputs.size() == tests.size()) {
        for (const std::size_t i : indexes) {
          whole.output = outputs[results.size()];
          results[i] = whole;
        }
        return results;
      }
    }
    for (const std::size_t i : indexes) {
      results[i] = run_program(run, settings_.at("tests")[i], settings_.at("inputs")[i]);
      if (results[i].outcome != JobeOutcome::success) break;
    }
    return results;
  }

  /// An answer can make the compiler spell out the code around it, so with a hidden test it is compiled again
  /// alone.
  std::string compile_errors_to_show(const TestRun& run, const JobeResult& result) const {
    if (run.test().visible) return without_hidden_code(result.compile_errors);
    const JobeResult alone = run_program(run, "", "");
    return alone.outcome == JobeOutcome::compile_error
               ? without_hidden_code(alone.compile_errors)
               : "your code compiles by itself, but not with a hidden test. Check its names, parameters and "
                 "types.";
  }

  JobeResult run_program(const TestRun& run, const std::string& tests, const std::string& input) const {
    const fs::path& built = run.command().program;
    const fs::path main = run.program().layout.main;
    std::string answer = read_own_file(built / main);
    if (const Strings& replacement = settings_.at("replacement"); !replacement.empty())
      answer = replace_all(answer, replacement[0], replacement[1]);
    std::string hex;
    for (const unsigned char byte : answer) hex += fmt::format("{:02x}", byte);
    const std::string around =
        replace_all(replace_all(setting("program"), "{answer in hex}", hex), "{tests}", tests);
    const std::size_t place = around.find("{answer}");
    JobeRun request{.language = setting("language"),
                    .source = std::string(around).replace(place, std::string_view("{answer}").size(), answer),
                    .input = input,
                    .confirms_time_out = true};
    for (const std::string& each : settings_.at("parameters"))
      request.parameters.try_emplace(each.substr(0, each.find('=')), each.substr(each.find('=') + 1));
    for (const auto& [name, blob] : run.test().files)
      request.files.push_back({name, read_own_file(blob.path)});
    for (const fs::path& name : files_under(built)) {
      if (name != main && !run.test().files.contains(name))
        request.files.push_back({name, read_own_file(built / name)});
    }
    JobeResult result = run_like_jobe(request, builder_, runner_);
    if (result.outcome == JobeOutcome::compile_error)
      builder_.self_test(builder_.language_under(request.language, ""), true);
    return result;
  }

  /// Compilers quote the lines that they complain of.
  std::string without_hidden_code(const std::string& log) const {
    Strings hidden;
    for (const std::string& line : split(join(settings_.at("hidden"), "\n"), '\n')) {
      if (trim(line).size() > 3) hidden.emplace_back(trim(line));
    }
    Strings lines = split(first_lines(log, 60), '\n');
    std::erase_if(lines, [&](const std::string& line) { return contains_any(line, hidden); });
    return printable(join(lines, "\n"));
  }

  const Settings& settings_;
  Builder& builder_;
  const Runner& runner_;
  mutable std::mutex mutex_;
  /// By the build's folder.
  mutable std::deque<std::pair<fs::path, std::shared_ptr<Results>>> recent_;
};

const Bundled<TaskType> kComposedTask(
    {.name = "composed",
     .has_plain_tests = false,
     .takes_other_inputs = false,
     .build = [](const TaskSettings&, Recipe& recipe) { recipe.step = Recipe::Step::keep_files; },
     .make = [](const TaskSettings& task, const Checking&, Builder& builder, const Runner& runner)
         -> std::unique_ptr<Task> { return std::make_unique<ComposedTask>(task, builder, runner); }});

}  // namespace

}  // namespace grader
