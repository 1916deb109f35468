#include "store/teams.h"

#include <algorithm>

#include "store/users.h"

namespace grader {

namespace {

std::map<std::int64_t, Team> teams_where(Reader& store, const std::string& condition, const Values& values) {
  std::map<std::int64_t, Team> teams;
  for (const Row& row :
       store.read("SELECT t.id, t.name, u.name AS member FROM teams t JOIN team_members m ON m.team = t.id "
                  "JOIN users u ON u.id = m.user_id WHERE " +
                      condition,
                  values)) {
    Team& team = teams[row.integer("id")];
    team.name = row.text("name");
    team.members.push_back(row.text("member"));
  }
  for (auto& [id, team] : teams) std::ranges::sort(team.members);
  return teams;
}

}  // namespace

std::int64_t ensure_team(Database& database, const std::string& problem, Team team) {
  std::erase_if(team.members, std::not_fn(is_usable_name));
  std::ranges::sort(team.members);
  for (const auto& [id, stored] :
       teams_where(database, "t.assignment = (SELECT assignment FROM problems WHERE id = ?) AND t.name = ?",
                   {problem, team.name})) {
    if (stored == team) return id;
  }
  const std::int64_t id = database
                              .query(
                                  "INSERT INTO teams (assignment, name) SELECT assignment, CAST(? AS TEXT) "
                                  "FROM problems WHERE id = ? RETURNING id",
                                  {team.name, problem})
                              .at(0)
                              .integer("id");
  for (const std::string& member : team.members)
    database.query("INSERT INTO team_members VALUES (?, ?)", {id, ensure_user(database, member, "")});
  return id;
}

std::map<std::int64_t, Team> teams_in(Reader& store, const std::string& course, const std::string& assignment,
                                      const std::optional<Strings>& names) {
  Values values{course, assignment};
  // A user has few teams, so their index is the one to use; + 0 hides the other from the planner.
  std::string condition = std::string(names ? "t.assignment + 0" : "t.assignment") +
                          " = (SELECT id FROM assignments WHERE course = ? AND name = ?)";
  if (names)
    condition += " AND t.id IN (SELECT team FROM team_members WHERE " + is_any_user_of(*names, values) + ")";
  return teams_where(store, condition, values);
}

Strings owners_of(Reader& store, std::int64_t submission) {
  Strings names;
  for (const Row& row : store.read(
           "SELECT name FROM users WHERE id IN (SELECT user_id FROM submissions WHERE id = ? UNION "
           "SELECT m.user_id FROM team_members m JOIN submissions s ON s.team = m.team WHERE s.id = ?)",
           {submission, submission}))
    names.push_back(row.text("name"));
  return names;
}

}  // namespace grader
