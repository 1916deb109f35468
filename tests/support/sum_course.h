#pragma once

#include <gmock/gmock.h>

#include <map>

#include "core/strings.h"
#include "io/json.h"
#include "tests/support/host.h"

namespace support {

using grader::Json;
using grader::Strings;
using testing::HasSubstr;
using testing::Not;
using Files = std::map<std::string, std::string>;

/// A C program with the usual headers, which reads `a` and `b` and then runs `body`.
std::string c_program(const std::string& body);
inline const std::string kRightSum = c_program(R"(printf("%d\n", a + b);)");
inline const std::string kWrongSum = c_program(R"(printf("%d\n", a == 10 ? 7 : a + b);)");
inline const std::string kBinary("%PDF\0\0", 6);

/// The files of a course, in a temporary folder. Its problem `sum` is to add two numbers, with the tests
/// sample/1 (1 2), secret/1 (10 20) and secret/2 (-5 5). A class hands in to `download`, and reports go to
/// `out`.
class SumCourse : public testing::Test {
 protected:
  SumCourse();

  /// Replaces the problem's descriptor.
  void describe(const std::string& yaml) const { home.write("sum/problem.yaml", yaml); }
  /// Into the problem's folder.
  void add_files(const Files& files) const;
  /// Replaces the problem by an ICPC package with one sample.
  void become_package() const;
  void add_secret_test(const std::string& name, int a, int b) const;

  /// Writes the files into the download's folder.
  void hand_in(const Files& files) const;
  /// The bytes of a zip with those entries, whatever their names.
  std::string zipped(const Files& files) const;
  /// From now on the assignment is this file, instead of the bare problem.
  void assign(const std::string& yaml) { assignment = home.write("assignment.yaml", yaml); }

  /// "kim=100 lee=null"
  std::string scores() const;
  const Json& student(const std::string& id) const;
  /// Why the file whose path ends like this was not graded; empty if it is not listed.
  std::string reason_for(const std::string& ending) const;
  std::string report(const std::string& name) const { return read(out / name); }

  Folder home;
  const std::string sum = home / "sum";
  std::string assignment = sum;
  fs::path download = home / "class";
  const fs::path out = home / "out";
  /// grades.json, after a class has been graded.
  Json grades;
};

/// "AC WA SKIP"
std::string verdicts_of(const Json& grade);
/// The message of the first failed test.
std::string message_of(const Json& grade);
/// The UTF-16 form of ASCII text, with its byte order mark.
std::string utf16(const std::string& text);

}  // namespace support
