#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/submission.h"
#include "core/units.h"

namespace grader {

struct Limits {
  Milliseconds time{1000};
  std::int64_t memory_bytes = 256 * kMiB;
  std::int64_t output_bytes = 64 * kMiB;
  /// Whether slower languages get their extra time and memory.
  bool allowances = true;
};

/// A file that never changes, named by the hash of its content.
struct Blob {
  std::string hash;
  std::filesystem::path path;
};

struct TestCase {
  /// Its path under the test data folder, without the extension: "sample/1".
  std::string name;
  /// Index into Problem::groups.
  std::size_t group = 0;
  /// Whether students may see the test, and what their program did on it.
  bool visible = false;
  Blob input;
  Blob answer;
};

enum class Scoring { all_or_nothing, per_test };

struct Group {
  std::string name;
  double points = 0;
  Scoring scoring = Scoring::all_or_nothing;
};

enum class CheckerConvention { testlib, kattis };

/// A checker plugin by name, or else a program of the problem's own.
struct CheckerChoice {
  std::string plugin = "tokens";
  std::optional<Submission> program;
  CheckerConvention convention = CheckerConvention::testlib;
};

/// An immutable snapshot of all that judging needs. Later edits to the problem's files do not reach it.
struct Problem {
  std::string id;
  std::string title;
  /// Hash of the id and of everything below.
  std::string version;
  Limits limits;
  CheckerChoice checker;
  std::vector<Group> groups;
  /// In judging order, group by group.
  std::vector<TestCase> tests;
};

}  // namespace grader
