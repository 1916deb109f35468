#include "judge/program_checker.h"

#include "io/text.h"
#include "judge/failure.h"

namespace grader {

CheckResult ProgramChecker::check(const CheckFiles& files) const {
  sandbox::Command command =
      runner_.command_for(program_, {std::chrono::seconds(10), kToolLimits.memory_bytes});
  command.files = {{"input", files.input}, {"answer", files.answer}};
  const sandbox::OwnedFolder kept = runner_.state().scratch_folder();
  const bool kattis = convention_ == CheckerConvention::kattis;
  if (kattis) {
    command.argv.insert(command.argv.end(), {"input", "answer", "./"});
    command.input = files.output;
    command.keep_in = kept.path();
  } else {
    command.argv.insert(command.argv.end(), {"input", "output", "answer"});
    command.files.push_back({"output", files.output});
  }

  const sandbox::Result result = runner_.sandbox().run(command);
  const bool accepted = result.code == (kattis ? 42 : 0);
  const bool rejected = kattis ? result.code == 43 : result.code == 1 || result.code == 2;
  // An uncaught exception exits with 1 too, which testlib takes for a wrong answer.
  const bool crashed = result.code == 1 && contains_any(result.errors, program_.language->crash_errors);
  if (result.ending != sandbox::Ending::exited || crashed || (!accepted && !rejected)) {
    throw std::runtime_error("the checker " + describe_with_errors(result, command.limits));
  }
  if (accepted) return {.accepted = true};
  const std::string remarks =
      kattis ? sandbox::read_setting(kept.path() / "judgemessage.txt") : result.errors;
  return {false, excerpt(trim(remarks), 300)};
}

}  // namespace grader
