#pragma once

#include "core/gradebook.h"

namespace grader {

/// Every row, blank ones too, so that a row's index tells its line in a spreadsheet.
/// Nothing if a quoted cell is never closed.
std::optional<Table> parse_csv(std::string_view text, char separator);

/// One row with its CRLF. A cell that a spreadsheet would take for a formula gets a leading apostrophe.
std::string csv_row(const Strings& cells);

}  // namespace grader
