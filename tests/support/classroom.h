#pragma once

#include "tests/support/cli.h"

namespace support {

/// Grades classes with the real grader.
class Classroom : public Cli {
 protected:
  Strings batch_arguments(const Strings& options = {}) const;
  /// Runs `grader batch`, expects that exit status, and reads grades.json into `grades`.
  Outcome batch(const Strings& options = {}, int status = 0);
};

}  // namespace support
