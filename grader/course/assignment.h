#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "course/import/sheet.h"
#include "course/policy/policy.h"
#include "course/policy/schedule.h"
#include "intake/hand_in_rules.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

struct AssignedProblem {
  Descriptor descriptor;

  /// Its id and its aliases. Without patterns, a file is for the problem if its path mentions one.
  Strings names;
  Strings file_patterns;
  /// Ids. Empty allows all.
  Strings languages;
  /// Whether the assignment has replaced the descriptor's `visible`.
  bool sets_visible = false;
  /// Code that was handed out, and so is no sign of copying.
  std::vector<SourceFile> starter;
  HandInRules hand_in;
};

/// Files and choices that the command line can give too.
struct BatchInputs {
  std::string from;
  std::string encoding;
  std::filesystem::path roster;
  std::filesystem::path times;
  std::filesystem::path worksheet;
  std::filesystem::path overrides;

  std::filesystem::path teams;
  /// The teacher's own headings. See SheetOptions.
  std::map<std::string, std::string> columns;

  SheetOptions sheet_options() const { return {encoding, columns}; }
  /// Takes those of `given` that are not empty.
  void prefer(const BatchInputs& given);
};

inline constexpr const char* kCourseName = "course.yaml";

struct Assignment {
  /// Within a course.
  std::string id;
  std::string title;
  std::vector<AssignedProblem> problems;

  Policy policy;
  Schedule schedule;
  /// Whether the course that it was found in has late days, of which one assignment alone cannot know what is
  /// left.
  bool may_take_late_days = false;
  /// Personal deadlines, by any id of the student.
  std::map<std::string, Instant> extensions;
  /// Likewise, as with_extra_time takes it. It comes on top of an extension from anywhere.
  std::map<std::string, std::string> extra_time;

  std::string canvas_column;
  BatchInputs inputs;
};

/// Finds a problem by its id, or by a path that counts from `base`. Throws InputError.
using FindProblem = std::function<Descriptor(const std::string& name, const std::filesystem::path& base)>;

/// `name` is a problem, or an assignment's YAML file. `time_zone` is its course's, if that is known. Throws
/// InputError.
Assignment load_assignment(const std::string& name, const FindProblem& find, const Registry& registry,
                           const std::optional<std::string>& time_zone = {});

}  // namespace grader
