#pragma once

#include "problem/descriptor.h"

namespace grader {

/// What a package says about one of its solutions, on some of the tests.
struct Expectation {
  /// A pattern of tests or groups; empty for all.
  std::string tests;
  /// Of AC, WA, TLE, RTE and CE. Every test gets a permitted one, and at least one a required one.
  Strings permitted{"AC", "WA", "TLE", "RTE"};
  Strings required;
  /// The least and the most.
  std::optional<std::pair<double, double>> score;
  /// Whether it must earn something, and not everything.
  bool partial_score = false;
  /// Must occur in a message of the validator.
  std::string message;
  /// Unset: if TLE is not permitted.
  std::optional<bool> bounds_time;

  bool covers(const std::string& test) const;
  /// Whether the time limit must leave room for the solution on these tests.
  bool sets_time_limit() const { return bounds_time.value_or(!contains(permitted, "TLE")); }
};

struct JurySolution {
  /// Under submissions/: "accepted/quick.cpp".
  std::string name;
  /// Absent if it cannot be read; `obstacle` then says why.
  std::optional<Submission> program;
  std::string obstacle;
  /// Empty if the package says nothing about it.
  std::vector<Expectation> expectations;

  bool is_right() const;
};

/// A package's submissions/. Throws InputError for a mistake in submissions.yaml.
std::vector<JurySolution> read_jury(const Descriptor& problem, const Registry& registry);

}  // namespace grader
