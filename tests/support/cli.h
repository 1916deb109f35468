#pragma once

#include <gmock/gmock.h>

#include "core/strings.h"
#include "io/json.h"
#include "sandbox/process.h"
#include "tests/support/sum_course.h"

namespace support {

struct Outcome {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

/// Runs the real grader, with a state folder of its own.
class Cli : public SumCourse {
 protected:
  Cli();

  Outcome grader(const Strings& arguments);
  /// The same in the background; `finish` waits for it.
  std::unique_ptr<sandbox::Process> start(const Strings& arguments);
  Outcome finish(sandbox::Process& process) const;

  /// Saves `source` under that name, submits it to `sum`, and returns the JSON.
  Json submit(const std::string& name, const std::string& source, const Strings& options = {});

  /// Makes later commands use this config.yaml.
  void configure(const std::string& yaml) const { home.write("config/grader/config.yaml", yaml); }
  /// Checks for exit status 2 and one line of explanation.
  void expect_refusal(const Strings& arguments, const std::string& reason);

  /// Put before the grader on the command line.
  Strings wrapper;
  Strings environment;
};

}  // namespace support
