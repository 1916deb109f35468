// A policy is an assignment's rules for turning attempts into a score: weights, lateness and which attempt
// counts.
#pragma once

#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/units.h"

namespace grader {

struct LatePolicy {
  /// The share of the score that is lost, for each started `period` if there is one.
  double penalty = 0;
  std::optional<Period> period;
  double max_penalty = 1;
  Period grace;
};

enum class AttemptRule { last, first, best };

inline const char* name_of(AttemptRule rule) {
  return rule == AttemptRule::last ? "last" : rule == AttemptRule::first ? "first" : "best";
}

/// How an assignment turns attempts into marks.
struct Policy {
  /// What each problem counts for.
  std::vector<double> weights;
  /// The last second that is on time.
  std::optional<Instant> deadline;
  LatePolicy late;
  AttemptRule attempt = AttemptRule::last;
  /// The course's, in which days are counted.
  std::string time_zone;

  std::vector<RubricPart> rubric;

  double max_score() const {
    double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const RubricPart& part : rubric) total += part.points;
    return total;
  }
};

}  // namespace grader
