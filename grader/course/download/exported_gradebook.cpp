

#include "course/download/exported_gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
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

void read_exported_gradebook(const Sheet& roster, std::vector<HandIn>& hand_ins, Gradebook& book) {
  for (const std::string& heading : roster.header()) book.sheets.roster_header.push_back(printable(heading));
  const std::optional<std::size_t> column = column_for(roster, book.sheets.canvas_column);
  if (!column) return;
  std::set<std::string> excused;
  for (const Sheet::Row& row : roster.rows()) {
    if (lower(trim(row.cells[*column])) == "ex") excused.insert(person_in(roster, row).id_in("canvas"));
    if (letters_and_digits(row.cells[0]) != "pointspossible") continue;
    book.sheets.canvas_column = printable(roster.header()[*column]);
    book.sheets.canvas_maximum = parse_number(replace_all(row.cells[*column], ",", "."));
  }
  for (HandIn& each : hand_ins) {
    const auto id = each.student.system_ids.find("canvas");
    if (id != each.student.system_ids.end() && excused.contains(id->second)) each.decision["excused"] = true;
  }
}

void note_canvas_scale(Gradebook& book) {
  if (book.sheets.canvas_maximum && book.sheets.canvas_maximum != book.max_score) {
    book.notes.push_back(
        {.text = fmt::format("Canvas's column '{}' is out of {}, so canvas.csv is scaled to that",
                             book.sheets.canvas_column, format_number(*book.sheets.canvas_maximum))});
  } else if (!book.sheets.canvas_maximum &&
             book.sheets.canvas_column != without_column_id(book.sheets.canvas_column)) {
    book.notes.push_back(
        {.text = fmt::format("canvas.csv is out of {}, and Canvas keeps the maximum that '{}' has",
                             format_number(book.max_score), book.sheets.canvas_column),
         .advice = "give Canvas's gradebook export as the roster, and the scores are scaled to it"});
  }
}

}  // namespace grader
