// An autograded problem is an assignment that was written for another system, and brings its own way of
// scoring. This is what the formats of those share. The functions throw InputError.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/submission.h"
#include "io/files.h"
#include "io/json.h"
#include "io/yaml.h"
#include "problem/descriptor.h"

namespace grader {

/// The task types, and the names of their settings and files. See judge/tasks/autograder.
inline constexpr const char* kGradescopeTask = "gradescope";
inline constexpr const char* kRunnerTask = "runner";
inline constexpr const char* kRunnerFiles = "runner";
inline constexpr const char* kRunnerPlan = "plan";
/// The teacher's files, which a student's of the same name replaces, and those which it does not.
inline constexpr const char* kGivenFiles = "given";
inline constexpr const char* kRestoredFiles = "restored";
/// Patterns of names of a student's files that would change how the tests run.
inline constexpr const char* kDroppedFiles = "dropped";
/// The words of the teacher's files. A folder around a student's files stays only if one of these is its
/// name.
inline constexpr const char* kTeachersWords = "words";

/// Whether the folder is a problem in one of the judge's own formats, whatever else lies in it. Never throws.
bool has_own_tests(const fs::path& folder);

/// Begins a problem of that name from the problem.yaml in `folder`, if there is one, and returns that file.
/// It may have `more_keys`.
Yaml begin_autograded(const fs::path& folder, const std::string& name, const std::string& more_keys,
                      Descriptor& problem);

/// Every file under `folder`, those with a dot too, but without links, git's own and what only the grader
/// reads.
std::vector<fs::path> teachers_files_in(const fs::path& folder, const Yaml& beside);
std::vector<SourceFile> contents_of_teachers(const fs::path& folder, const std::vector<fs::path>& names);

/// Adds the names and other words in a text that is not large.
void add_words_of(const std::string& text, std::set<std::string>& words);

/// Has a runner in Python carry out the plan. The first of `scripts` starts.
void use_runner(std::vector<SourceFile> scripts, const Json& plan, double points, Descriptor& problem);
void set_autograded_reference(const Submission& reference, Descriptor& problem);

}  // namespace grader
