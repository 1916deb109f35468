// Grading clones as they stood when the work was due.
#pragma once

#include <map>
#include <string>

#include "course/assignment.h"
#include "course/hand_ins.h"

namespace grader {

inline constexpr const char* kGitLayout = "git";

/// Writes each commit that could count for somebody to `into`/STUDENT/NUMBER_TIME_ID/, for the importer of
/// that layout. Returns, by student, why a folder could not be read so. Throws InputError if `clones` holds
/// none.
std::map<std::string, std::string> export_clones(const fs::path& clones, const Assignment& assignment,
                                                 const fs::path& into);

/// Keeps the last commit that is on time by the student's own deadline and, if the assignment takes late
/// work or their lateness is waived, the last of all.
void keep_commits_that_count(const Assignment& assignment, bool waive_late, HandIn& hand_in);

}  // namespace grader
