#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "course/import/sheet.h"

namespace grader {

/// Headers of columns that identify a student, the one to show first.
inline constexpr std::string_view kIdColumns =
    "id studentid studentnumber studentno idnumber 학번 sisuserid sisloginid userid username login 아이디 "
    "githubusername "
    "rosteridentifier identifier email emailaddress 이메일";
inline constexpr std::string_view kNameColumns = "name fullname studentname student 이름 성명";

struct RosterEntry {
  /// Never empty. The first is the one to show.
  Strings ids;
  std::string name;
  /// As in Student. They come from a course system's own export, such as Moodle's worksheet.
  std::map<std::string, std::string> system_ids;

  /// Empty if the roster does not have it.
  std::string id_in(const std::string& system) const {
    return system_ids.contains(system) ? system_ids.at(system) : "";
  }
};

/// Throws InputError.
std::vector<RosterEntry> read_roster(const std::filesystem::path& file, const std::string& encoding);

/// A row's ids and name. Without an id the name stands in; with neither, `ids` is empty.
RosterEntry person_in(const Sheet& sheet, const Sheet::Row& row);

}  // namespace grader
