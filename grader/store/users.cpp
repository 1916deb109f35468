#include "store/users.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/member.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/text.h"
#include "store/database.h"

namespace grader {
namespace {

constexpr const char* kSelectUsers =
    "SELECT id, name, full_name, staff, revoked, creates_courses FROM users ";

User user_in(const Row& row) {
  return {.id = row.integer("id"),
          .name = row.text("name"),
          .full_name = row.text("full_name"),
          .staff = row.flag("staff"),
          .revoked = row.flag("revoked"),
          .creates_courses = row.flag("creates_courses")};
}

std::optional<User> only_user_in(const Rows& rows) {
  return rows.empty() ? std::nullopt : std::optional(user_in(rows[0]));
}

}  // namespace

// Exports name a folder after each user.
bool is_usable_name(const std::string& name) {
  return !name.empty() && name == excerpt(trim(name), 100) && name[0] != '.' &&
         name.find_first_of("/\\:") == std::string::npos && !is_ignored_name(name);
}

void require_usable_name(const std::string& name) {
  if (is_usable_name(name)) return;
  throw InputError(
      "'" + excerpt(name) +
      "' cannot be a user's name; use up to 100 bytes, without slashes, colons or a leading dot");
}

std::int64_t ensure_user(Database& database, const std::string& name, const std::string& full_name) {
  require_usable_name(name);
  return database
      .query(
          "INSERT INTO users (name, full_name, staff) VALUES (?, ?, 0) ON CONFLICT (name) DO UPDATE SET "
          "full_name = coalesce(NULLIF(excluded.full_name, ''), users.full_name) RETURNING id",
          {composed(name), excerpt(full_name, 300)})[0]
      .integer("id");
}

void end_sponsored_access(Database& database, std::int64_t user, const std::string& course) {
  // Those who may know it gain nothing if they all teach this course too, as in next term's copy.
  const std::string teachers =
      "SELECT user_id FROM members WHERE role = " + std::to_string(static_cast<int>(Role::teacher));
  const std::string sponsors = teachers + " AND course = users.sponsor";
  for (const Row& row :
       database.query(fmt::format("UPDATE users SET password_hash = '', sponsor = '' WHERE id = ? AND "
                                  "sponsor NOT IN ('', ?) AND (NOT EXISTS ({0}) OR EXISTS ({0} AND user_id "
                                  "NOT IN ({1} AND course = ? AND has_left = 0))) RETURNING name",
                                  sponsors, teachers),
                      {user, course, course})) {
    database.query("DELETE FROM sessions WHERE user_id = ?", {user});
    database.query("DELETE FROM tokens WHERE user_id = ?", {user});
    database.query("DELETE FROM tickets WHERE content = ?", {row.text("name")});
  }
}

std::optional<User> user_named(Store& store, const std::string& name) {
  return only_user_in(store.read(std::string(kSelectUsers) + "WHERE name = ?", {printable(composed(name))}));
}

std::optional<User> active_user_where(Store& store, const std::string& condition, const Values& values) {
  return only_user_in(store.read(std::string(kSelectUsers) + "WHERE revoked = 0 AND " + condition, values));
}

Strings add_users(Store& store, const std::vector<User>& users) {
  Strings tokens;
  store.transaction([&](Database& database) {
    tokens.clear();
    for (const User& user : users) {
      const std::string token = random_secret();
      const std::int64_t id = ensure_user(database, user.name, user.full_name);
      const Rows added = database.query(
          "UPDATE users SET staff = CASE WHEN staff = 1 THEN 1 ELSE ? END, token_hash = ? WHERE id = ? AND "
          "token_hash IS NULL AND revoked = 0 "
          "RETURNING id",
          {std::int64_t{user.staff}, hash_of(token), id});
      if (!added.empty() && user.staff) end_sponsored_access(database, id);
      tokens.push_back(added.empty() ? "" : token);
    }
  });
  return tokens;
}

std::string revoke_token(Store& store, const std::string& name, bool reissue) {
  std::string token = reissue ? random_secret() : "";
  store.transaction([&](Database& database) {
    const Rows changed = database.query(
        "UPDATE users SET token_hash = NULLIF(?, ''), password_hash = '', revoked = ? WHERE name = ? "
        "RETURNING id",
        {reissue ? hash_of(token) : "", std::int64_t{reissue ? 0 : 1}, printable(composed(name))});
    if (changed.empty()) throw InputError("there is no user '" + excerpt(name) + "'");
    database.query("DELETE FROM sessions WHERE user_id = ?", {changed[0].integer("id")});
    database.query("DELETE FROM tokens WHERE user_id = ?", {changed[0].integer("id")});
    database.query("DELETE FROM identities WHERE user_id = ?", {changed[0].integer("id")});
    database.query("DELETE FROM tickets WHERE content = ?", {printable(composed(name))});
  });
  return token;
}

std::optional<User> user_with_token(Store& store, const std::string& token) {
  const std::string hash = hash_of(token);
  return only_user_in(store.read(
      std::string(kSelectUsers) + "WHERE token_hash = ? OR id = (SELECT user_id FROM tokens WHERE hash = ?)",
      {hash, hash}));
}

bool has_staff(Reader& store) {
  return !store.read("SELECT 1 FROM users WHERE staff = 1 AND revoked = 0 LIMIT 1", {}).empty();
}

bool add_first_staff(Store& store, const std::string& name) {
  bool is_first = false;
  const auto add = [&](Database& database) {
    is_first = !has_staff(database);
    if (!is_first) return;
    const std::int64_t id = ensure_user(database, name, "");
    end_sponsored_access(database, id);
    database.query("UPDATE users SET staff = 1, revoked = 0 WHERE id = ?", {id});
  };
  store.transaction(add, true);
  return is_first;
}

void allow_to_create_courses(Store& store, const std::string& name, bool is_allowed) {
  store.transaction([&](Database& database) {
    const std::int64_t id = ensure_user(database, name, "");
    if (is_allowed) end_sponsored_access(database, id);
    database.query("UPDATE users SET creates_courses = ? WHERE id = ?", {std::int64_t{is_allowed}, id});
  });
}

std::string start_session(Store& store, const User& user, Milliseconds lifetime) {
  std::string secret = random_secret();
  store.transaction([&](Database& database) {
    database.query(
        "DELETE FROM sessions WHERE user_id = ? AND secret_hash NOT IN "
        "(SELECT secret_hash FROM sessions WHERE user_id = ? ORDER BY expires_at DESC LIMIT 99)",
        {user.id, user.id});
    database.query("INSERT INTO sessions VALUES (?, ?, {now} + ?)",
                   {hash_of(secret), user.id, lifetime.count()});
  });
  return secret;
}

std::optional<User> user_in_session(Store& store, const std::string& secret) {
  return active_user_where(store,
                           "id = (SELECT user_id FROM sessions WHERE secret_hash = ? AND expires_at > {now})",
                           {hash_of(secret)});
}

void end_session(Store& store, const std::string& secret) {
  store.write("DELETE FROM sessions WHERE secret_hash = ?", {hash_of(secret)});
}

std::vector<User> list_users(Store& store) {
  std::vector<User> users;
  for (const Row& row : store.read(kSelectUsers)) users.push_back(user_in(row));
  std::ranges::sort(users, natural_less, &User::name);
  return users;
}

std::string name_as_known(Store& store, const std::string& name) {
  const Rows rows =
      store.read("SELECT name FROM users WHERE lower(name) = lower(?)", {printable(composed(name))});
  return rows.size() == 1 ? rows[0].text("name") : name;
}

}  // namespace grader
