// Runs that count for nothing: on the samples, on a student's own input, or again on one test.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/grade.h"
#include "core/submission.h"
#include "io/json.h"
#include "judge/judge.h"

namespace grader {

struct PracticeRequest {
  Submission program;
  /// With neither, it runs on the visible tests.
  std::optional<std::string> input;
  std::optional<std::size_t> test;
  /// Whether the reference solver's answer to `input` may be shown, and a failure diagnosed.
  bool explains = true;
};

struct PracticeCase {
  std::string name;
  /// Its verdict is `skipped` where the program ended well and its output was not checked.
  Counterexample shown;
  bool has_answer = false;
  /// Why an input has no answer, where its author would expect one.
  std::string note;
  std::string errors;
  std::int64_t time_ms = 0;
  std::int64_t memory_kib = 0;
  Exhibits exhibits;
};

struct PracticeRun {
  bool has_compiled = false;
  std::string compile_log;
  std::vector<CheckResult> checks;
  std::vector<PracticeCase> cases;
  std::optional<Diagnosis> diagnosis;
};

/// Nothing in it comes from a hidden test, unless the request names one. The grader's own failure is an
/// exception.
PracticeRun practise(const Judge& judge, const PracticeRequest& request);

void to_json(Json& json, const PracticeRun& run);

}  // namespace grader
