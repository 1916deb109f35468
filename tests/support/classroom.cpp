#include "tests/support/classroom.h"

namespace support {

Strings Classroom::batch_arguments(const Strings& options) const {
  Strings arguments{"batch", assignment, download, "--out", out};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return arguments;
}

Outcome Classroom::batch(const Strings& options, int status) {
  Outcome outcome = grader(batch_arguments(options));
  EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
  grades = Json::parse(report("grades.json"));
  return outcome;
}

}  // namespace support
