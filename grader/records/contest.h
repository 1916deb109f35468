// A contest is an assignment with a scoreboard.
#pragma once

#include <vector>

#include "course/grading/scoreboard.h"
#include "records/served_course.h"
#include "store/store.h"

namespace grader {

/// Whether students see later attempts as pending. It never thaws while anyone with extra time may still hand
/// in.
bool is_frozen(const ServedCourse& served, const Assignment& contest, Instant now);

/// A row for each team or student that has handed in, as they were then, and for those who have not yet.
std::vector<ScoreboardRow> scoreboard_of(Store& store, const Course& course, const Assignment& contest,
                                         bool frozen);

}  // namespace grader
