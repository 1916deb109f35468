#include "judge/tasks/program_checker.h"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <vector>

#include "build/failure.h"
#include "core/strings.h"
#include "judge/tasks/checker_reply.h"

namespace grader {
namespace {

constexpr const char* kFeedback = "feedback";

/// One that is there and cannot be read is an exception: taking it for absent could change the score.
std::optional<std::string> text_if_present(const fs::path& file) {
  return fs::exists(file) ? std::optional(read_own_file(file)) : std::nullopt;
}

}  // namespace

const Program& ProgramChecker::program() const {
  const std::lock_guard lock(mutex_);
  if (!program_) program_ = tools_.builder().build_tool({source_.source, source_.flags}, role_);
  return *program_;
}

std::string ProgramChecker::version() const {
  return fmt::format("{} {} {} {}", tools_.builder().key_of({source_.source, source_.flags}),
                     static_cast<int>(source_.convention), limits_.time.count(), limits_.memory_bytes);
}

sandbox::Command ProgramChecker::command_for(const CheckerFiles& files, const fs::path& kept,
                                             bool interactive) const {
  sandbox::Command command = program().command(limits_);
  give_file(command, "input", files.input);
  give_file(command, "answer", files.answer);
  command.keep_from = kFeedback;
  command.keep_in = kept;
  fs::create_directory(kept);
  for (const fs::path& name :
       files.feedback.empty() ? std::vector<fs::path>() : files_under(files.feedback)) {
    if (name != kNextPass) command.files.push_back({kFeedback / name, files.feedback / name});
  }
  Strings arguments{"input", "answer", "feedback/"};
  if (convention() != Convention::kattis)
    arguments = {"input", interactive ? "feedback/output" : "output", "answer"};
  command.argv =
      concatenated(concatenated(command.argv, source_.arguments.value_or(arguments)), files.arguments);
  if (interactive) return command;
  if (convention() == Convention::kattis) {
    command.input = files.output;
  } else {
    give_file(command, "output", files.output);
  }
  return command;
}

CheckerResult ProgramChecker::read_reply(const sandbox::Result& result,
                                         const sandbox::Command& command) const {
  const fs::path& kept = command.keep_in;
  // An uncaught exception exits with 1 too, which testlib takes for a wrong answer.
  const bool crashed = result.code != 0 && result.code != 42 && result.code != 43 &&
                       contains_any(result.errors, program().language->failures.crash_errors);
  std::optional<CheckerResult> check;
  try {
    if (result.ending == sandbox::Ending::exited && !crashed) {
      check = convention() != Convention::kattis
                  ? read_exit_status(convention(), result.code, result.errors)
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
  check->next_pass = std::make_shared<TemporaryFile>(kept.string() + "-next");
  fs::rename(kept, check->next_pass->path());
  return *check;
}

CheckerResult ProgramChecker::check(const CheckerFiles& files) const {
  const TemporaryFile kept = tools_.runner().temporary();
  const sandbox::Command command = command_for(files, kept.path(), false);
  return read_reply(tools_.runner().run(command), command);
}

}  // namespace grader
