#include "judge/outside_checker.h"

#include "judge/program_checker.h"

namespace grader {
namespace {

class OutsideChecker : public Checker {
 public:
  OutsideChecker(OutsidePlugin plugin, std::function<Runner&()> runner)
      : plugin_(std::move(plugin)), runner_(std::move(runner)) {}

  CheckResult check(const CheckFiles& files) const override {
    std::unique_lock lock(mutex_);
    if (!program_)
      program_.emplace(runner_(), JudgingProgram{plugin_.program, plugin_.convention}, plugin_.limits,
                       plugin_.role());
    lock.unlock();
    return program_->check(files);
  }

  std::string version() const override { return plugin_.version; }

 private:
  OutsidePlugin plugin_;
  std::function<Runner&()> runner_;
  mutable std::mutex mutex_;
  mutable std::optional<ProgramChecker> program_;
};

}  // namespace

std::shared_ptr<Checker> outside_checker(const OutsidePlugin& plugin, std::function<Runner&()> runner) {
  return std::make_shared<OutsideChecker>(plugin, std::move(runner));
}

}  // namespace grader
