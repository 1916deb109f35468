#pragma once

#include <gtest/gtest.h>

#include "sandbox/sandbox.h"
#include "tests/support/host.h"

namespace support {

/// Every combination of isolation and accounting, with Landlock also held at version 2.
std::vector<sandbox::Options> all_modes();
/// Those that this user can run on this machine.
const std::vector<sandbox::Options>& available_modes();
std::string mode_name(const testing::TestParamInfo<sandbox::Options>& info);

/// A test that runs the probe in one mode.
class EveryMode : public testing::TestWithParam<sandbox::Options> {
 protected:
  EveryMode();

  sandbox::Result probe(const std::vector<std::string>& arguments, const std::stop_token& cancel = {});
  /// For a probe that tries something: whether it worked.
  bool can(const std::vector<std::string>& arguments);
  std::string output() const { return read(command.output); }

  Folder host;
  sandbox::Sandbox box{GetParam()};
  sandbox::Command command;
};

}  // namespace support

namespace sandbox {
inline void PrintTo(const Options& options, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << support::mode_name({options, 0});
}
}  // namespace sandbox
