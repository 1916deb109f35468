#include "store/members.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/strings.h"
#include "io/json.h"
#include "store/credentials.h"
#include "store/database.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr const char* kSelectMembers =
    "SELECT u.name, u.full_name, m.role, m.system_ids, m.has_left, u.id, m.course FROM members m JOIN users "
    "u ON u.id = m.user_id ";

Member member_in(const Row& row) {
  return {row.text("name"),
          row.text("full_name"),
          static_cast<Role>(row.integer("role")),
          Json::parse(row.text("system_ids")),
          row.flag("has_left"),
          row.integer("id")};
}

/// Returns the user's id.
std::int64_t write_member(Database& database, const std::string& course, const std::string& origin,
                          const Member& member) {
  const std::int64_t user = ensure_user(database, member.name, member.full_name);
  database.query(
      "INSERT INTO members VALUES (?, ?, ?, ?, 0, ?) ON CONFLICT (course, user_id) DO UPDATE SET role = "
      "excluded.role, "
      "origin = excluded.origin, has_left = 0, system_ids = excluded.system_ids "
      "WHERE excluded.origin = '' OR members.origin <> '' OR members.has_left = 1",
      {course, user, static_cast<std::int64_t>(member.role), origin, json_text(member.system_ids, true)});
  return user;
}

}  // namespace

void add_member(Database& database, const std::string& course, const std::string& origin,
                const Member& member) {
  const std::int64_t user = write_member(database, course, origin, member);
  if (member.role != Role::student) end_sponsored_access(database, user, course);
}

void import_members(Database& database, const std::string& course, const std::string& origin,
                    const std::vector<Member>& members) {
  database.query("UPDATE members SET has_left = 1 WHERE course = ? AND origin = ?", {course, origin});
  std::vector<std::int64_t> staff;
  for (const Member& member : members) {
    const std::int64_t user = write_member(database, course, origin, member);
    if (member.role != Role::student) staff.push_back(user);
  }
  for (const std::int64_t user : staff) end_sponsored_access(database, user, course);
}

std::vector<Member> list_members(Reader& store, const std::string& course,
                                 const std::optional<Strings>& names) {
  Values values{course};
  const std::string among = names ? " AND u.name IN " + sql_list(*names, values) : "";
  std::vector<Member> members;
  for (const Row& row : store.read(kSelectMembers + ("WHERE m.course = ?" + among), values))
    members.push_back(member_in(row));
  std::ranges::sort(members, natural_less, &Member::name);
  return members;
}

std::map<std::string, Member> memberships_of(Store& store, const std::string& name) {
  std::map<std::string, Member> memberships;
  for (const Row& row : store.read(std::string(kSelectMembers) +
                                       "JOIN courses c ON c.id = m.course WHERE u.name = ? AND c.listed = 1",
                                   {name}))
    memberships[row.text("course")] = member_in(row);
  return memberships;
}

std::map<std::string, std::string> ways_in(Store& store, const std::string& course) {
  std::set<std::string> invited;
  for (const Row& row : store.read("SELECT content FROM tickets WHERE purpose = ? AND expires_at > {now}",
                                   {std::string(kInvitation)}))
    invited.insert(row.text("content"));
  std::map<std::string, std::string> ways;
  for (const Row& row : store.read("SELECT name, CASE WHEN revoked = 1 THEN 'revoked' WHEN password_hash <> "
                                   "'' THEN 'password' WHEN token_hash IS NOT NULL THEN 'token' "
                                   "WHEN EXISTS (SELECT 1 FROM identities i WHERE i.user_id = u.id) THEN "
                                   "'outside' ELSE 'none' END AS way "
                                   "FROM members m JOIN users u ON u.id = m.user_id WHERE course = ?",
                                   {course}))
    ways[row.text("name")] =
        row.text("way") == "none" && invited.contains(row.text("name")) ? "invited" : row.text("way");
  return ways;
}

}  // namespace grader
