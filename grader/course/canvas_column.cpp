

#include "course/canvas_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/units.h"
#include "io/text.h"

namespace grader {

namespace {

/// Canvas heads an existing column "Title (731)".
std::string without_column_id(const std::string& heading) {
  return matches_any({"* ([0-9]*)"}, heading) ? heading.substr(0, heading.rfind(" (")) : heading;
}

std::optional<std::size_t> column_for(const Sheet& roster, const std::string& wanted) {
  const std::string id = wanted.substr(without_column_id(wanted).size());
  const auto found = std::ranges::find_if(roster.header(), [&](const std::string& heading) {
    return heading != without_column_id(heading) &&
           (id.empty() ? without_column_id(heading) == wanted : heading.ends_with(id));
  });
  return found == roster.header().end() ? std::nullopt
                                        : std::optional<std::size_t>(found - roster.header().begin());
}

}  // namespace

void match_canvas_column(const std::optional<Sheet>& roster, Gradebook& book) {
  const std::optional<std::size_t> column = roster ? column_for(*roster, book.canvas_column) : std::nullopt;
  for (std::size_t i = 0; column && i < roster->rows().size(); ++i) {
    const Strings& cells = roster->rows()[i].cells;
    if (letters_and_digits(cells[0]) != "pointspossible") continue;
    book.canvas_column = printable(roster->header()[*column]);
    book.canvas_maximum = parse_number(replace_all(cells[*column], ",", "."));
  }
  if (book.canvas_maximum && book.canvas_maximum != book.max_score) {
    book.notes.push_back(
        {.text = fmt::format("Canvas's column '{}' is out of {}, so canvas.csv is scaled to that",
                             book.canvas_column, format_number(*book.canvas_maximum))});
  } else if (!book.canvas_maximum && book.canvas_column != without_column_id(book.canvas_column)) {
    book.notes.push_back(
        {.text = fmt::format("canvas.csv is out of {}, and Canvas keeps the maximum that '{}' has",
                             format_number(book.max_score), book.canvas_column),
         .advice = "give Canvas's gradebook export as the roster, and the scores are scaled to it"});
  }
}

}  // namespace grader
