#include "course/import/roster.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/units.h"

namespace grader {
namespace {

constexpr std::string_view kFirstNames = "firstname givenname forename";
constexpr std::string_view kLastNames = "lastname surname familyname";

}  // namespace

RosterEntry person_in(const Sheet& sheet, const Sheet::Row& row) {
  RosterEntry person{sheet.values(row, kIdColumns), sheet.value(row, kNameColumns)};
  if (person.name.empty())
    person.name = trim(sheet.value(row, kFirstNames) + " " + sheet.value(row, kLastNames));
  for (std::string& id : person.ids) {
    // The ways in which people keep a spreadsheet from dropping leading zeros.
    if (id.starts_with("=\"") && id.ends_with('"')) id = id.substr(2, id.size() - 3);
    if (id.starts_with('\'')) id.erase(0, 1);
    if (matches_any({"[0-9][.,]*e+[0-9]*"}, id)) {
      sheet.fail(
          row,
          fmt::format("a spreadsheet has rounded the id to {}; format the column as text and save it again",
                      id));
    }
  }
  // Moodle's "Participant 5120" is 5120 in its zip.
  if (const Strings words = split_words(sheet.value(row, "identifier"));
      words.size() == 2 && parse_number(words[1])) {
    person.system_ids["moodle"] = words[1];
    std::ranges::replace(person.ids, join(words, " "), words[1]);
  }
  if (person.ids.empty() && !person.name.empty()) person.ids = {person.name};
  if (!sheet.columns("section").empty() && !sheet.columns("student").empty())
    person.system_ids["canvas"] = sheet.value(row, "id");
  return person;
}

std::vector<RosterEntry> read_roster(const std::filesystem::path& file, const std::string& encoding) {
  const std::string known = fmt::format("{} {} {}", kIdColumns, kNameColumns, kLastNames);
  const Sheet sheet(file, encoding, {known}, "a column such as id, username or name");
  std::vector<RosterEntry> roster;
  std::map<std::string, std::string> name_of_id;
  for (const Sheet::Row& row : sheet.rows()) {
    RosterEntry person = person_in(sheet, row);
    if (person.ids.empty() ||
        contains(Strings{"", "pointspossible", "total"}, letters_and_digits(person.ids[0])))
      continue;
    const auto [earlier, is_new] = name_of_id.emplace(person.ids[0], person.name);
    if (earlier->second != person.name) {
      sheet.fail(row, fmt::format("the id {} belongs to both {} and {}", person.ids[0], earlier->second,
                                  person.name));
    }
    if (is_new) roster.push_back(std::move(person));
  }
  if (roster.empty()) throw InputError(file.string() + ": there is no student under the header");
  return roster;
}

}  // namespace grader
