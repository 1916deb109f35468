#pragma once

#include <gmock/gmock.h>

#include "core/strings.h"
#include "io/json.h"
#include "sandbox/process.h"
#include "tests/support/host.h"

namespace support {

using grader::Json;
using grader::Strings;
using testing::HasSubstr;
using testing::Not;

struct Outcome {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

/// A C program with the usual headers, which reads `a` and `b` and then runs `body`.
std::string c_program(const std::string& body);
inline const std::string kRightSum = c_program(R"(printf("%d\n", a + b);)");

/// Runs the real grader, with a state folder of its own and a problem in `sum`: add two numbers.
/// Its tests are sample/1 (1 2), secret/1 (10 20) and secret/2 (-5 5).
class Cli : public testing::Test {
 protected:
  Cli();

  Outcome grader(const Strings& arguments);
  /// The same in the background; `finish` waits for it.
  std::unique_ptr<sandbox::Process> start(const Strings& arguments);
  Outcome finish(sandbox::Process& process) const;

  /// Saves `source` under that name, submits it to `sum`, and returns the JSON.
  Json submit(const std::string& name, const std::string& source, const Strings& options = {});
  /// Replaces the problem's descriptor.
  void describe(const std::string& yaml) const { home.write("sum/problem.yaml", yaml); }
  /// Makes later commands use this config.yaml.
  void configure(const std::string& yaml) const { home.write("config/grader/config.yaml", yaml); }
  /// Checks for exit status 2 and one line of explanation.
  void expect_refusal(const Strings& arguments, const std::string& reason);

  Folder home;
  const std::string sum = home / "sum";
  /// Put before the grader on the command line.
  Strings wrapper;
  Strings environment;
};

/// "AC WA SKIP"
std::string verdicts_of(const Json& grade);
/// The message of the first failed test.
std::string message_of(const Json& grade);
/// The UTF-16 form of ASCII text, with its byte order mark.
std::string utf16(const std::string& text);

}  // namespace support
