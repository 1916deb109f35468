#include "course/download/worksheet.h"

#include <map>
#include <optional>
#include <string>

namespace grader {

Sheet read_worksheet(const std::filesystem::path& file, const SheetOptions& options) {
  return {file,
          {options.encoding},
          {"identifier", "grade"},
          "Identifier and Grade; download Moodle's grading worksheet with its language set to English"};
}

void place_in_worksheet(const Sheet& worksheet, const PeopleIndex& people, std::vector<HandIn>& hand_ins,
                        Gradebook& book) {
  std::map<std::string, std::size_t> by_number;
  for (std::size_t i = 0; i < hand_ins.size() && book.id_system == "moodle"; ++i) {
    if (!hand_ins[i].student.download_id.empty()) by_number[hand_ins[i].student.download_id] = i;
  }
  book.sheets.worksheet.push_back(worksheet.header());
  for (const Sheet::Row& row : worksheet.rows()) {
    book.sheets.worksheet.push_back(row.cells);
    const RosterEntry person = person_in(worksheet, row);
    const bool numbered = by_number.contains(person.id_in("moodle"));
    const std::optional<std::size_t> index =
        numbered ? by_number[person.id_in("moodle")] : people.find(person.ids, person.name);
    // Someone in Moodle's zip under another number is another person, whatever their name.
    if (!index || (!numbered && by_number.contains(hand_ins[*index].student.download_id))) continue;
    hand_ins[*index].student.worksheet_row = book.sheets.worksheet.size() - 1;
    const std::string status = lower(worksheet.value(row, "status"));
    // The zip has the files of drafts too.
    if ((status.starts_with("draft") || status.starts_with("no submission")) &&
        !hand_ins[*index].attempts.empty())
      hand_ins[*index].obstacle =
          Note{Note::Level::blocking, "Moodle's worksheet says that this work was not submitted",
               kSettleByOverride};
    if (status.starts_with("reopened") && hand_ins[*index].attempts.empty())
      hand_ins[*index].sign_of_work = "Moodle's worksheet says that an earlier attempt was reopened";
    if (status.starts_with("submitted"))
      hand_ins[*index].sign_of_work = "Moodle's worksheet says it was submitted";
  }
  for (HandIn& hand_in : hand_ins) {
    if (hand_in.student.worksheet_row == 0)
      hand_in.student.notes.push_back({.text = "not found in Moodle's worksheet"});
  }
}

}  // namespace grader
