// A stored team is a team as it stood when work was handed in. It never changes, so neither does whose that
// work is.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/strings.h"
#include "store/database.h"

namespace grader {

struct Team {
  std::string name;
  /// Their names as users, sorted.
  Strings members;

  bool operator==(const Team&) const = default;
};

/// The id of the team with that name and just those members, in the assignment of a problem. It is added if
/// there is none.
std::int64_t ensure_team(Database& database, const std::string& problem, Team team);

/// By their ids. With `names`, only the teams that have one of those users.
std::map<std::int64_t, Team> teams_in(Reader& store, const std::string& course, const std::string& assignment,
                                      const std::optional<Strings>& names);

/// Those to whom a submission belongs: whoever sent it, and their team at the time.
Strings owners_of(Reader& store, std::int64_t submission);

}  // namespace grader
