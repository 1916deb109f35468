#include "course/roster/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "core/error.h"
#include "core/units.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::string_view kFirstNames = "firstname givenname forename vorname prénom nombre nome voornaam";
constexpr std::string_view kLastNames =
    "lastname surname familyname nachname familienname nom apellido apellidos cognome achternaam";
constexpr std::string_view kTeamColumns = "team teamname teamid teamnumber teamno 팀";
constexpr std::string_view kGroupColumns =
    "group groupname groupid groupnumber groupno groups gruppe groupe grupo 조";

/// Without what spreadsheets and scripts do to a number.
std::string as_typed(std::string id) {
  // The ways in which people keep a spreadsheet from dropping leading zeros.
  if (id.starts_with("=\"") && id.ends_with('"')) id = id.substr(2, id.size() - 3);
  if (id.starts_with('\'') || id.starts_with('#')) id.erase(0, 1);
  const std::size_t point = id.find_first_of(".,");
  const bool is_whole = point != std::string::npos && is_digits(id.substr(0, point)) &&
                        contains(Strings{"0", "00"}, id.substr(point + 1));
  return is_whole ? id.substr(0, point) : id;
}

bool is_classroom_roster(const Sheet& sheet) {
  return sheet.has_heading("githubusername") && sheet.has_heading("identifier");
}

/// A heading or a total has no id like the others', or else is worded like one.
bool is_unlike_a_student(const Sheet& sheet, const Sheet::Row& row, bool most_have_plain_ids) {
  const std::string id = sheet.value(row, kIdColumns);
  if (most_have_plain_ids && !is_classroom_roster(sheet)) {
    const auto filled =
        std::ranges::count_if(row.cells, [](const std::string& cell) { return !trim(cell).empty(); });
    if (filled == 1 && (id.empty() || contains(id, " "))) return true;
  }
  return matches_any({"total", "total[ :]*", "section *", "group *", "*: *", "*:", "* students"},
                     id.empty() ? sheet.value(row, kNameColumns) : id);
}

}  // namespace

RosterEntry person_in(const Sheet& sheet, const Sheet::Row& row) {
  RosterEntry person{sheet.values(row, kIdColumns), sheet.value(row, kNameColumns)};
  const std::string first_name = sheet.value(row, kFirstNames);
  // Beside a column of first names, "Name" is the last.
  if (person.name.empty() ||
      (!first_name.empty() && !contains(person.name, first_name) && sheet.columns(kLastNames).empty()))
    person.name = trim(first_name + " " + person.name + sheet.value(row, kLastNames));
  for (std::string& id : person.ids) {
    id = as_typed(id);
    if (matches_any({"[0-9][.,]*e+[0-9]*"}, id)) {
      sheet.fail(
          row,
          fmt::format("a spreadsheet has rounded the id to {}; format the column as text and save it again",
                      id));
    }
  }
  // Moodle's "Participant 5120" is 5120 in its zip.
  if (const Strings words = split_words(sheet.value_under(row, "identifier"));
      words.size() == 2 && parse_number(words[1])) {
    person.system_ids["moodle"] = words[1];
    std::ranges::replace(person.ids, join(words, " "), words[1]);
  }
  if (is_classroom_roster(sheet)) {
    // The identifier is the teacher's own word for the student. The name is whatever their profile says.
    const std::string identifier = sheet.value_under(row, "identifier");
    const bool is_whole_name = person.name.empty() || contains(identifier, " ");
    if (!identifier.empty())
      person.name = is_whole_name ? identifier : fmt::format("{} ({})", person.name, identifier);
  }
  for (const char* heading : {"orgdefinedid", "username"}) {
    if (const std::string id = as_typed(sheet.value_under(row, heading)); !id.empty())
      person.system_ids[heading] = id;
  }
  if (person.ids.empty() && !person.name.empty()) person.ids = {person.name};
  if (sheet.has_heading("section") && sheet.has_heading("student lastname") &&
      sheet.has_heading("student sisloginid sisuserid"))
    person.system_ids["canvas"] = as_typed(sheet.value_under(row, "id"));
  const auto team_in = [&](std::string_view columns) {
    const std::string name = sheet.value(row, columns);
    return team_key(name).empty() ? "" : name;
  };
  person.team = team_in(kTeamColumns);
  // Moodle's worksheet has its column only where groups hand in together.
  person.works_in_team = !person.team.empty() || person.system_ids.contains("moodle");
  if (person.team.empty()) person.team = team_in(kGroupColumns);
  return person;
}

void mark_namesakes(std::vector<RosterEntry>& people) {
  std::map<std::string, std::set<std::string>> ids_by_name;
  for (const RosterEntry& person : people) {
    if (!person.name.empty() && person.ids[0] != person.name)
      ids_by_name[letters_and_digits(person.name)].insert(person.ids[0]);
  }
  for (RosterEntry& person : people)
    person.has_namesake = ids_by_name[letters_and_digits(person.name)].size() > 1;
}

std::string team_key(const std::string& name) {
  std::string words =
      case_folded(replace_all(replace_all(in_plain_forms(name), "\u2013", "-"), "\u2014", "-"));
  std::ranges::replace_if(
      words, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, ' ');
  const auto is_digit = [](unsigned char byte) { return std::isdigit(byte) != 0; };
  std::string key;
  for (const std::string& word : split_words(words)) {
    // 1-12 is not 11-2.
    if (!key.empty() && is_digit(key.back()) && is_digit(word.front())) key += ' ';
    key += word;
  }
  return contains(Strings{"na", "none", "noteam", "nogroup", "없음"}, key) ? "" : key;
}

Sheet read_roster_sheet(const std::filesystem::path& file, const SheetOptions& options) {
  const std::string known = fmt::format("{} {} {}", kIdColumns, kNameColumns, kLastNames);
  return {file, options, {known}, "a column such as id, username or name"};
}

std::vector<RosterEntry> people_in(const Sheet& roster) {
  const auto has_plain_id = [&](const Sheet::Row& row) {
    return split_words(roster.value(row, kIdColumns)).size() == 1;
  };
  const bool most_have_plain_ids =
      2 * std::ranges::count_if(roster.rows(), has_plain_id) >= std::ssize(roster.rows());
  std::vector<RosterEntry> people;
  std::map<std::string, std::string> name_of_id;
  for (const Sheet::Row& row : roster.rows()) {
    RosterEntry person = person_in(roster, row);
    if (person.ids.empty() ||
        contains(Strings{"", "pointspossible", "total"}, letters_and_digits(person.ids[0])))
      continue;
    person.is_doubtful =
        is_unlike_a_student(roster, row, most_have_plain_ids) || person.name == "Student, Test";
    const auto [earlier, is_new] = name_of_id.emplace(person.ids[0], person.name);
    if (earlier->second != person.name && !person.is_doubtful)
      roster.fail(row, fmt::format("the id {} belongs to both {} and {}", person.ids[0], earlier->second,
                                   person.name));
    if (is_new) people.push_back(std::move(person));
  }
  if (people.empty()) throw InputError(roster.file().string() + ": there is no student under the header");
  mark_namesakes(people);
  return people;
}

std::vector<RosterEntry> read_teams(const std::filesystem::path& file, const SheetOptions& options) {
  std::string member_columns = "member members";
  for (int i = 1; i <= 20; ++i) member_columns += fmt::format(" member{0} student{0}", i);
  const Sheet sheet(file, options,
                    {fmt::format("{} {}", kTeamColumns, kGroupColumns),
                     fmt::format("{} {} {} {}", kIdColumns, kNameColumns, kLastNames, member_columns)},
                    "the columns team and id");
  std::vector<RosterEntry> members;
  for (const Sheet::Row& row : sheet.rows()) {
    RosterEntry person = person_in(sheet, row);
    person.works_in_team = true;
    if (person.team.empty()) continue;
    const Strings listed = sheet.values(row, member_columns);
    if (listed.empty() && !person.ids.empty()) members.push_back(person);
    for (const std::string& id : split(replace_all(join(listed, ";"), ",", ";"), ';')) {
      if (!trim(id).empty())
        members.push_back(
            {.ids = {as_typed(std::string(trim(id)))}, .team = person.team, .works_in_team = true});
    }
  }
  if (members.empty()) throw InputError(file.string() + ": there is no member of a team under the header");
  mark_namesakes(members);
  return members;
}

}  // namespace grader
