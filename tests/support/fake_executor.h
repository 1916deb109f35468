#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <string>

#include "sandbox/executor.h"

namespace support {

/// One run of a fake program, whose behaviour fills in the output and the result.
struct FakeRun {
  const sandbox::Command& command;
  std::string input;
  bool is_alone = false;
  std::string output;
  sandbox::Result result;
};
using Behaviour = std::function<void(FakeRun&)>;

/// Starts no process. Any source compiles unless it says "oops". A program does what is defined for a text
/// that its source contains, and otherwise adds two numbers, so every language passes its self-test.
class FakeExecutor : public sandbox::Executor {
 public:
  void define(const std::string& text, Behaviour behaviour) { behaviours_[text] = std::move(behaviour); }

  sandbox::Result run(const sandbox::Command& command, const std::stop_token& cancel) override;
  sandbox::Result run_alone(const sandbox::Command& command, const std::stop_token& cancel) override;
  /// The program goes first, without input, and the partner reads all that it printed.
  sandbox::Conversation converse(sandbox::Command program, sandbox::Command partner, int partner_success,
                                 bool alone, const std::stop_token& cancel) override;
  sandbox::Result converse_metered(sandbox::Command program, sandbox::Command partner,
                                   const std::stop_token& cancel) override;
  /// It never answers.
  std::unique_ptr<sandbox::Service> start_service(sandbox::Command command) override;
  void hide(const std::filesystem::path& /*folder*/) override {}
  int slots() const override { return 1; }
  std::string mode_name() const override { return "fake"; }

  std::atomic<int> compilations = 0;

 private:
  sandbox::Result compile(const sandbox::Command& command);
  FakeRun act(FakeRun run) const;
  sandbox::Result execute(const sandbox::Command& command, bool alone);

  std::map<std::string, Behaviour> behaviours_;
};

std::pair<int, int> two_numbers(const FakeRun& run);
/// A Behaviour.
void print_sum(FakeRun& run);

}  // namespace support
