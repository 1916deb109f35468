// A roster may be a course system's export of its gradebook. It then says more than who is in the class.
#pragma once

#include <vector>

#include "core/gradebook.h"
#include "course/download/hand_ins.h"
#include "course/roster/sheet.h"

namespace grader {

/// Finds the assignment's column in Canvas's export, since Canvas takes a cell as points of that column's own
/// maximum, and excuses those whom the column excuses. Keeps the header for the other systems' reporters.
void read_exported_gradebook(const Sheet& roster, std::vector<HandIn>& hand_ins, Gradebook& book);

/// Adds a note if the scores are scaled to Canvas's column, or if an existing column's maximum is unknown.
void note_canvas_scale(Gradebook& book);

}  // namespace grader
