#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// What a framework's runner says of one case. See docs/plugins.md.
struct CaseRecord {
  /// "pass", "fail", "error" or "skip".
  std::string status;
  /// Empty where the suite failed before any case.
  std::string name;
  /// The argument that runs this case alone.
  std::string selector;
  std::string file;
  std::string message;
};

/// The records that begin with `key`. The rest is what the program printed itself.
std::vector<CaseRecord> parse_case_records(std::string_view output, const std::string& key);

}  // namespace grader
