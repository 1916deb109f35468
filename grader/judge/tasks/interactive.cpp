// The task of a program that talks with the problem's interactor, and never sees the test's file.

#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>

#include "build/builder.h"
#include "build/failure.h"
#include "build/runner.h"
#include "core/bundled.h"
#include "core/problem.h"
#include "core/strings.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "judge/tasks/checkers.h"
#include "judge/tasks/passes.h"
#include "judge/tasks/program_checker.h"
#include "judge/tasks/task.h"
#include "judge/tasks/test_run.h"
#include "plugin/checker.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"
#include "problem/format.h"
#include "problem/formats/checker_settings.h"
#include "sandbox/command.h"
#include "sandbox/executor.h"

namespace grader {
namespace {

constexpr const char* kInteractor = "interactor";

std::string dialogue_of(const sandbox::Conversation& talk) {
  std::string text;
  for (const auto& [is_programs, said] : talk.turns) {
    for (const std::string& line : split(said.substr(0, said.size() - (said.ends_with('\n') ? 1 : 0)), '\n'))
      text += (is_programs ? "you:   " : "judge: ") + line + "\n";
  }
  return printable(text);
}

class InteractiveTask : public Task {
 public:
  InteractiveTask(const TaskSettings& task, const Checking& checking, Builder& builder, const Runner& runner)
      : checking_(checking),
        runner_(runner),
        environment_(task.settings.contains("environment") ? task.settings.at("environment") : Strings()),
        interactor_(task.programs.at(kInteractor), checking.limits, kInteractor, at_hand(builder, runner)) {}

  void prepare() const override { interactor_.prepare(); }

  std::optional<CheckerResult> run(TestRun& run, const Checkers& checkers) const override {
    return run_passes(run, checkers,
                      std::bind_front(&InteractiveTask::converse, this, run.options().exhibits));
  }

  /// What a testlib interactor writes for the checker.
  Runner::Captured make_answer(const TestCase& test, const sandbox::Command& reference) const override {
    const TemporaryFile no_answer = runner_.temporary();
    const TemporaryFile output = runner_.temporary();
    write_file(no_answer.path(), "");
    const TestRun::Run run =
        converse(nullptr, reference, {test.input.path, no_answer.path(), output.path(), checking_.arguments},
                 false, {});
    if (run.opinion && !run.opinion->accepted) return {"is rejected: " + run.opinion->message};
    if (!run.result.succeeded()) return {describe_with_errors(run.result, reference.limits)};
    return {.output = read_own_file(output.path())};
  }

 private:
  TestRun::Run converse(Exhibits* exhibits, sandbox::Command program, const CheckerFiles& files, bool alone,
                        const std::stop_token& cancel) const {
    using sandbox::Ending;
    const TemporaryFile feedback = runner_.temporary();
    sandbox::Command partner = interactor_.command_for(files, feedback.path(), true);
    for (sandbox::Command* each : {&program, &partner})
      each->environment = concatenated(each->environment, environment_);
    // It must outlast a program that only waits, even one whose clock is stretched by a busy machine.
    partner.limits.wall_time = checking_.limits.time + 2 * program.limits.wall_time;
    const int success = interactor_.convention() == Convention::kattis ? 42 : 0;
    if (exhibits != nullptr) program.recorded_bytes = kMaxExhibitBytes;
    const sandbox::Conversation talk = runner_.converse(program, partner, success, alone, cancel);
    if (exhibits != nullptr) *exhibits = {{"Dialogue", dialogue_of(talk)}};
    TestRun::Run run{talk.program, std::nullopt, talk.partner.cpu_time, checking_.limits.time};
    if (cancel.stop_requested()) return run;

    // Once the program has failed, the interactor may reject or crash at the sudden end of its input.
    // It may not hang: then it is what kept the program waiting.
    const bool hung = talk.partner.ending != Ending::exited && talk.partner.ending != Ending::signalled;
    if (!talk.program.succeeded() && !talk.partner_ended_first && !hung) return run;
    if (interactor_.convention() != Convention::kattis)
      write_file(files.output, read_or_empty(feedback.path() / "output"));
    try {
      CheckerResult opinion = interactor_.read_reply(talk.partner, partner);
      if (talk.program.succeeded() || talk.partner.code != success) run.opinion = std::move(opinion);
    } catch (const std::runtime_error&) {
      const std::optional<sandbox::Result> flood = runner_.find_flood(program, partner, cancel);
      if (!flood) throw;
      run.result = *flood;
    }
    return run;
  }

  const Checking& checking_;
  const Runner& runner_;
  Strings environment_;
  ProgramChecker interactor_;
};

void read_interactor(const Yaml& yaml, Descriptor& problem, const Registry& registry) {
  const JudgingProgram interactor = read_judging_program(yaml[kInteractor], problem, registry);
  if (yaml["checker"] && interactor.convention == Convention::kattis)
    yaml["checker"].fail("a kattis interactor gives the verdict itself, so there is no checker");
  problem.task = {"interactive", {{kInteractor, interactor}}};
}

std::unique_ptr<Task> make_interactive_task(const TaskSettings& task, const Checking& checking,
                                            Builder& builder, const Runner& runner) {
  return std::make_unique<InteractiveTask>(task, checking, builder, runner);
}

const Bundled<TaskType> kInteractiveTask({.name = "interactive",
                                          .key = DescriptorKey{kInteractor, read_interactor},
                                          .has_plain_tests = false,
                                          .gives_own_verdict = true,
                                          .make = make_interactive_task});

}  // namespace
}  // namespace grader
