#include "tests/support/every_mode.h"

namespace support {

using namespace sandbox;

std::vector<Options> all_modes() {
  std::vector<Options> modes;
  for (const Accounting accounting : {Accounting::cgroup2, Accounting::cgroup1, Accounting::watchdog}) {
    modes.push_back({helper_path(), 2, Isolation::namespaces, accounting});
    modes.push_back({helper_path(), 2, Isolation::landlock, accounting});
    modes.push_back({helper_path(), 2, Isolation::landlock, accounting, 2});
  }
  return modes;
}

const std::vector<Options>& available_modes() {
  static const std::vector<Options> modes = [] {
    std::vector<Options> found = all_modes();
    std::erase_if(found, [](const Options& options) {
      try {
        const Sandbox trial(options);
        return false;
      } catch (const std::runtime_error&) {
        return true;
      }
    });
    return found;
  }();
  return modes;
}

std::string mode_name(const testing::TestParamInfo<Options>& info) {
  return std::string(name_of(*info.param.isolation)) + (info.param.max_landlock_abi == 2 ? "2_" : "_") +
         std::string(name_of(*info.param.accounting));
}

EveryMode::EveryMode() {
  command.program = probe_path().parent_path();
  command.output = host / "output";
  // Generous, so that an emulated machine passes too; a test of a limit sets its own.
  command.limits.cpu_time = std::chrono::seconds(60);
  command.limits.wall_time = std::chrono::seconds(100);
}

Result EveryMode::probe(const std::vector<std::string>& arguments, const std::stop_token& cancel) {
  command.argv = {"program/probe"};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  return box.run(command, cancel);
}

bool EveryMode::can(const std::vector<std::string>& arguments) {
  const Result result = probe(arguments);
  EXPECT_EQ(result.ending, Ending::exited);
  EXPECT_LE(result.code, 1);
  return result.succeeded();
}

}  // namespace support
