// Which of a student's commits count.
#pragma once

#include <set>

#include "course/download/hand_ins.h"
#include "course/model/assignment.h"
#include "course/model/decision.h"

namespace grader {

/// Every time at which somebody's last commit could count. Who has which extension is known only later.
std::set<Instant> commit_cut_offs(const Assignment& assignment);

/// Keeps the last commit that is on time by the student's own deadline and, if the assignment takes late
/// work or their lateness is waived, the last of all.
void keep_commits_that_count(const Assignment& assignment, const Decision& decision, HandIn& hand_in);

}  // namespace grader
