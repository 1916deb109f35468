#pragma once

#include <optional>

#include "core/gradebook.h"
#include "course/import/sheet.h"

namespace grader {

/// Finds the assignment's column in a roster that is Canvas's gradebook export, since Canvas takes a cell as
/// points of that column's own maximum. Adds a note if the scores are scaled to it, or if an existing
/// column's maximum is unknown.
void match_canvas_column(const std::optional<Sheet>& roster, Gradebook& book);

}  // namespace grader
