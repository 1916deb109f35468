#pragma once

#include "problem/descriptor.h"

namespace grader {

inline constexpr std::int64_t kMaxTestBytes = 1 * kGiB;

/// Where one test is on disk.
struct TestFiles {
  std::string name;
  /// Index into Descriptor::groups.
  std::size_t group = 0;
  /// Empty for a generated test.
  std::filesystem::path input;
  /// Where the answer is, or will be once it is made.
  std::filesystem::path answer;

  bool generated() const { return input.empty(); }
};

struct TestListing {
  /// In judging order: group by group, samples first, then by name with numbers in numeric order.
  std::vector<TestFiles> tests;
  /// NAME.ans files without an input, by test name.
  std::map<std::string, std::filesystem::path> orphans;
};

/// Throws InputError if there are no tests, or if tests and groups do not fit together.
TestListing list_tests(const Descriptor& problem);

/// An input or an answer as the judge uses it: without a byte order mark or CRLF.
std::string read_test_file(const std::filesystem::path& path);

}  // namespace grader
