// A mark is one student's scores in one assignment.
#pragma once

#include <optional>
#include <vector>

#include "core/units.h"
#include "core/verdict.h"
#include "course/model/decision.h"
#include "course/model/policy.h"

namespace grader {

/// One attempt at one problem.
struct JudgedAttempt {
  std::size_t problem = 0;
  /// Of the problem's points. Absent while it is unknown, as after a judge error.
  std::optional<double> share;
  /// False for what a teacher has put in the student's place, which is neither late nor on time.
  bool was_handed_in = true;
  /// When it was handed in, and the course system's own word on whether that was late, where they are
  /// recorded.
  std::optional<Instant> time;
  std::optional<bool> marked_late;
  /// The submission's, where a daemon took it.
  std::int64_t id = 0;
};

struct ProblemMark {
  /// The index of the attempt that counts; absent if there is none.
  std::optional<std::size_t> attempt;
  /// What that attempt earned before any penalty.
  std::optional<double> earned;
  std::optional<bool> late;
  /// The share of `earned` that lateness costs. Absent if that depends on a time that nothing records.
  std::optional<double> penalty = 0;
  /// Absent if it rests on something unknown.
  std::optional<double> score = 0;
};

struct Mark {
  std::vector<ProblemMark> problems;
  /// Absent if any score is, and for an excused student.
  std::optional<double> total;
  std::optional<bool> late;
  /// For each part of the rubric. Absent until it is marked, unless nothing was handed in to mark.
  std::vector<std::optional<double>> rubric;
};

/// One student's mark, from their attempts, oldest first. This is the only place where lateness, the choice
/// among attempts and totals are worked out, for `batch` and for the daemon.
Mark mark(const Policy& policy, const std::vector<JudgedAttempt>& attempts, const Decision& decision = {});

/// The sum of the problems' scores that are known.
double known_points(const Mark& marked);

/// Whether the attempt at `position`, of `count` at one problem, can be the one that counts. Others need no
/// judging.
bool may_count(AttemptRule rule, std::size_t position, std::size_t count);

/// Of the problem's points; absent after a judge error.
std::optional<double> share_of(std::optional<double> score, double max_score, Verdict verdict);

}  // namespace grader
