#pragma once

#include "judge/runner.h"

namespace grader {

/// A checker or interactor that is a program, run in the sandbox. One that crashes, hangs or says what
/// its convention does not define is an exception, never a verdict.
class ProgramChecker : public Checker {
 public:
  /// `role` names it in messages: "checker".
  ProgramChecker(Runner& runner, const JudgingProgram& program, const Limits& limits, std::string role);

  CheckResult check(const CheckFiles& files) const override;

  struct Interaction {
    sandbox::Result run;
    /// Absent where the program's own failure decides.
    std::optional<CheckResult> check;
    std::chrono::microseconds interactor_time{};
  };
  /// Talks with the program. What a testlib interactor writes for the checker becomes `files.output`.
  Interaction interact(const sandbox::Command& program, const CheckFiles& files, bool alone,
                       const std::stop_token& cancel) const;

 private:
  /// Its feedback folder ends up in `kept`.
  sandbox::Command command_for(const CheckFiles& files, const fs::path& kept, bool interactive) const;
  CheckResult read_reply(const sandbox::Result& result, const sandbox::Command& command) const;

  Runner& runner_;
  std::string role_;
  Program program_;
  Convention convention_;
  Limits limits_;
};

}  // namespace grader
