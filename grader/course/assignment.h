#pragma once

#include <map>

#include "core/gradebook.h"
#include "problem/descriptor.h"

namespace grader {

struct AssignedProblem {
  Descriptor descriptor;
  /// What the problem counts for.
  double weight = 0;
  /// Its id and its aliases. Without patterns, a file is for the problem if its path mentions one.
  Strings names;
  Strings file_patterns;
  /// Ids. Empty allows all.
  Strings languages;
  /// Whether the assignment has replaced the descriptor's `visible`.
  bool sets_visible = false;
  /// Code that was handed out, and so is no sign of copying.
  std::vector<SourceFile> starter;
};

struct LatePolicy {
  /// The share of the score that is lost, for each started `period` if there is one.
  double penalty = 0;
  std::optional<Milliseconds> period;
  double max_penalty = 1;
  Milliseconds grace{};
};

enum class AttemptRule { last, first, best };

/// Files and choices that the command line can give too.
struct BatchInputs {
  std::string from;
  std::string encoding;
  std::filesystem::path roster;
  std::filesystem::path times;
  std::filesystem::path worksheet;
  std::filesystem::path overrides;
};

struct Assignment {
  std::string title;
  std::vector<AssignedProblem> problems;
  std::string time_zone;
  /// The last second that is on time.
  std::optional<Instant> deadline;
  /// Personal deadlines, by any id of the student.
  std::map<std::string, Instant> extensions;
  LatePolicy late;
  AttemptRule attempt = AttemptRule::last;
  std::string canvas_column;
  BatchInputs inputs;

  double max_score() const;
};

/// Finds a problem by its id, or by a path that counts from `base`. Throws InputError.
using FindProblem = std::function<Descriptor(const std::string& name, const std::filesystem::path& base)>;

/// `name` is a problem, or an assignment's YAML file. Throws InputError.
Assignment load_assignment(const std::string& name, const FindProblem& find, const Registry& registry);

}  // namespace grader
