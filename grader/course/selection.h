#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/strings.h"
#include "core/submission.h"
#include "course/assignment.h"
#include "course/hand_ins.h"
#include "plugin/registry.h"
#include "plugin/sources.h"

namespace grader {

inline constexpr const char* kSettleByOverride = "settle it with 'file' or 'score' in the overrides";

/// What one attempt offers for one problem.
struct Selection {
  /// The program, main file first. Empty if there is none, or if `obstacle` says why it is unclear.
  std::vector<StoredFile> files;
  std::string language;
  /// Something was handed in for the problem, and cannot be graded without the teacher.
  std::optional<Note> obstacle;
  /// A choice that was made, and should not pass in silence.
  std::optional<Note> remark;

  bool offers_something() const { return !files.empty() || obstacle; }
};

struct AttemptSelections {
  /// One for each problem.
  std::vector<Selection> problems;
  /// Names of files that could be an answer, but are unreadable or fit no problem.
  Strings doubtful;
  /// For each of the attempt's files: why it is not graded, unless a selection holds it.
  Strings reasons;
};

/// Decides which of an attempt's files answer which problem. It never picks among rival programs.
AttemptSelections select_files(const Attempt& attempt, const Assignment& assignment,
                               const Registry& registry);

/// Reads the files. Throws InputError if they are not a usable program.
Submission load_submission(const std::vector<StoredFile>& files, const SourceOptions& options,
                           const Registry& registry);

/// The id of the language in which the problem takes this file, or empty if it allows none.
std::string allowed_language(const std::string& file_name, const AssignedProblem& problem,
                             const Registry& registry);

}  // namespace grader
