#pragma once

#include <map>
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

/// What a teacher has decided for one student.
struct Exceptions {
  /// Their own deadline.
  std::optional<Instant> extension;
  bool waive_late = false;
  bool excused = false;
  /// Final scores, from which no penalty is taken: of the whole, and of problems by their index.
  std::optional<double> total;
  std::map<std::size_t, double> scores;
  /// The marks of the rubric's parts, by their index.
  std::map<std::size_t, double> rubric;
};

}  // namespace grader
