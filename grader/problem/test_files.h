#pragma once

#include "problem/descriptor.h"

namespace grader {

inline constexpr std::int64_t kMaxTestBytes = 1 * kGiB;

struct TestListing {
  /// In judging order: group by group, samples first, then by name with numbers in numeric order.
  std::vector<TestFiles> tests;
  /// NAME.ans files without an input, by test name.
  std::map<std::string, std::filesystem::path> orphans;
};

/// Throws InputError if there are no tests, or if tests and groups do not fit together.
TestListing list_tests(const Descriptor& problem);

/// Whether a test of that name would belong to a group.
bool has_group_for(const Descriptor& problem, const std::string& name);

/// An input or an answer as the judge uses it: without a byte order mark or CRLF.
std::string read_test_file(const std::filesystem::path& path);

}  // namespace grader
