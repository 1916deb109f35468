#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/store.h"

namespace grader {

/// Judging a problem's submissions again. The new results are only proposals until it is applied.
struct Rejudge {
  struct Change {
    std::int64_t submission = 0;
    std::string user;
    std::string old_verdict;
    std::string new_verdict;
    std::optional<double> old_score;
    std::optional<double> new_score;
  };

  std::int64_t id = 0;
  std::string problem;
  /// "open", "applied" or "discarded".
  std::string state;
  std::int64_t pending = 0;
  std::int64_t judged = 0;
  /// While it is open.
  std::vector<Change> changes;
};

/// Covers the submissions that have a result; those being judged on an older version start again. Discards an
/// earlier open rejudge of the problem.
std::int64_t start_rejudge(Store& store, const std::string& problem);
std::optional<Rejudge> find_rejudge(Store& store, std::int64_t id);
std::vector<std::int64_t> open_rejudges(Store& store);
/// Replaces the results all at once, except with judge errors. False unless it is open and finished.
bool apply_rejudge(Store& store, std::int64_t id);
/// False unless it is open.
bool discard_rejudge(Store& store, std::int64_t id);

}  // namespace grader
