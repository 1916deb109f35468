// A suite is a teacher's unit tests. The reference's run lists its cases, and each then runs in a process of
// its own. suite_key.cpp reads it from a problem.yaml, listing.cpp lists the cases, and suite_task.cpp runs
// them.
#pragma once

#include <functional>
#include <string>

#include "build/builder.h"
#include "build/program.h"
#include "build/recipe.h"
#include "core/problem.h"
#include "judge/tasks/task.h"
#include "problem/format.h"

namespace grader {

/// The task type's name, and that of the whole suite among TaskSettings::files.
inline constexpr const char* kSuite = "suite";
/// The suite without its hidden cases, where it has both kinds. See visible_part.h.
inline constexpr const char* kVisibleSuite = "visible";
/// The suite with every case made to fail. See controls.h. A test that has a control has this as its checker
/// argument.
inline constexpr const char* kControlSuite = "control";

/// Settings without a value. With the first, cases go by their titles. With the second, each has the points
/// that the suite gives it. With the third, a case is visible unless the suite says otherwise.
inline constexpr const char* kHasTitles = "titles";
inline constexpr const char* kHasOwnPoints = "own_points";
inline constexpr const char* kShowsUnmarked = "shows_unmarked";

inline constexpr std::size_t kMaxCaseMessageLines = 20;

DescriptorKey suite_key();

/// Makes `files` the recipe's suite.
void use_suite(const TaskSettings& task, const std::vector<SourceFile>& files, Recipe& recipe);

/// See Task::list_tests.
ListedTests list_cases(const TaskSettings& task, const Program& reference, const Limits& for_one_test,
                       const std::function<bool(const std::string&)>& is_visible, Builder& builder,
                       const Runner& runner, const BlobCache& blobs, const RecordCache& records);

}  // namespace grader
