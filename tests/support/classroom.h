#pragma once

#include <map>

#include "tests/support/cli.h"

namespace support {

using Files = std::map<std::string, std::string>;

inline const std::string kWrongSum = c_program(R"(printf("%d\n", a == 10 ? 7 : a + b);)");

/// Grades classes on the problem `sum`, with reports in `out`.
class Classroom : public Cli {
 protected:
  /// Writes the files into the download's folder.
  void hand_in(const Files& files) const;
  /// The bytes of a zip with those entries, whatever their names.
  std::string zipped(const Files& files) const;
  /// From now on the assignment is this file, instead of the bare problem.
  void assign(const std::string& yaml) { assignment = home.write("assignment.yaml", yaml); }

  Strings batch_arguments(const Strings& options = {}) const;
  /// Runs `grader batch`, expects that exit status, and reads grades.json into `grades`.
  Outcome batch(const Strings& options = {}, int status = 0);
  /// "kim=100 lee=null"
  std::string scores() const;
  const Json& student(const std::string& id) const;
  /// Why the file whose path ends like this was not graded; empty if it is not listed.
  std::string reason_for(const std::string& ending) const;
  std::string report(const std::string& name) const { return read(out / name); }

  std::string assignment = sum;
  fs::path download = home / "class";
  const fs::path out = home / "out";
  Json grades;
};

}  // namespace support
