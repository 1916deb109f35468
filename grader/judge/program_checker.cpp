#include "judge/program_checker.h"

#include <fmt/core.h>

#include "judge/checker_reply.h"
#include "judge/failure.h"

namespace grader {
namespace {

using sandbox::Ending;

constexpr const char* kFeedback = "feedback";

/// One that is there and cannot be read is an exception: taking it for absent could change the score.
std::optional<std::string> text_if_present(const fs::path& file) {
  return fs::exists(file) ? std::optional(read_own_file(file)) : std::nullopt;
}

}  // namespace

ProgramChecker::ProgramChecker(Runner& runner, const JudgingProgram& program, const Limits& limits,
                               std::string role)
    : runner_(runner),
      role_(std::move(role)),
      program_(runner.compile_tool(program.source, role_)),
      convention_(program.convention),
      limits_(limits) {}

sandbox::Command ProgramChecker::command_for(const CheckFiles& files, const fs::path& kept,
                                             bool interactive) const {
  sandbox::Command command = runner_.command_for(program_, limits_);
  command.files.insert(command.files.end(), {{"input", files.input}, {"answer", files.answer}});
  command.keep_from = kFeedback;
  command.keep_in = kept;
  fs::create_directory(kept);
  for (const fs::path& name :
       files.feedback.empty() ? std::vector<fs::path>() : files_under(files.feedback)) {
    if (name != kNextPass) command.files.push_back({kFeedback / name, files.feedback / name});
  }
  Strings arguments{"input", "answer", "feedback/"};
  if (convention_ == Convention::testlib)
    arguments = {"input", interactive ? "feedback/output" : "output", "answer"};
  command.argv = concatenated(concatenated(command.argv, arguments), files.arguments);
  if (interactive) return command;
  if (convention_ == Convention::kattis) {
    command.input = files.output;
  } else {
    command.files.push_back({"output", files.output});
  }
  return command;
}

CheckResult ProgramChecker::read_reply(const sandbox::Result& result, const sandbox::Command& command) const {
  const fs::path& kept = command.keep_in;
  // An uncaught exception exits with 1 too, which testlib takes for a wrong answer.
  const bool crashed = result.code != 0 && result.code != 42 && result.code != 43 &&
                       contains_any(result.errors, program_.language->crash_errors);
  std::optional<CheckResult> check;
  try {
    if (result.ending == Ending::exited && !crashed) {
      check = convention_ == Convention::testlib
                  ? read_testlib_reply(result.code, result.errors)
                  : read_kattis_reply(result.code, {text_if_present(kept / "judgemessage.txt"),
                                                    text_if_present(kept / "teammessage.txt"),
                                                    text_if_present(kept / "score.txt"),
                                                    text_if_present(kept / "score_multiplier.txt")});
    }
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(fmt::format("the {} {}", role_, error.what()));
  }
  if (!check)
    throw std::runtime_error(fmt::format("the {} {}", role_, describe_with_errors(result, command.limits)));
  if (!fs::exists(kept / kNextPass)) return *check;
  if (!check->accepted)
    throw std::runtime_error(fmt::format("the {} rejected the output, and yet wrote {}", role_, kNextPass));
  check->next_pass = std::make_shared<TemporaryFile>(runner_.state().scratch_name());
  fs::rename(kept, check->next_pass->path());
  return *check;
}

CheckResult ProgramChecker::check(const CheckFiles& files) const {
  const TemporaryFile kept(runner_.state().scratch_name());
  const sandbox::Command command = command_for(files, kept.path(), false);
  return read_reply(runner_.sandbox().run(command), command);
}

ProgramChecker::Interaction ProgramChecker::interact(const sandbox::Command& program, const CheckFiles& files,
                                                     bool alone, const std::stop_token& cancel) const {
  const TemporaryFile kept(runner_.state().scratch_name());
  sandbox::Command command = command_for(files, kept.path(), true);
  // It must outlast a program that only waits, even one whose clock is stretched by a busy machine.
  command.limits.wall_time = limits_.time + 2 * program.limits.wall_time;
  const int success = convention_ == Convention::kattis ? 42 : 0;
  const sandbox::Conversation talk = runner_.sandbox().converse(program, command, success, alone, cancel);
  Interaction interaction{talk.program, std::nullopt, talk.partner.cpu_time};
  if (cancel.stop_requested()) return interaction;
  // Once the program has failed, the interactor may reject or crash at the sudden end of its input.
  // It may not hang: then it is what kept the program waiting.
  const bool hung = talk.partner.ending != Ending::exited && talk.partner.ending != Ending::signalled;
  if (!talk.program.succeeded() && !talk.partner_ended_first && !hung) return interaction;
  if (convention_ == Convention::testlib)
    write_file(files.output, text_if_present(kept.path() / "output").value_or(""));
  CheckResult check = read_reply(talk.partner, command);
  if (talk.program.succeeded() || talk.partner.code != success) interaction.check = std::move(check);
  return interaction;
}

}  // namespace grader
