#include "store/users.h"

#include "core/error.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr const char* kSelectUsers = "SELECT id, name, full_name, staff, token_hash FROM users ";

User user_in(const Strings& row) {
  return {integer_in(row[0]), row[1], row[2], row[3] == "1", row[4].empty()};
}

/// Exports name a folder after each user.
void require_usable(const std::string& name) {
  if (!name.empty() && name == excerpt(trim(name), 100) && name[0] != '.' &&
      name.find_first_of("/\\:") == std::string::npos && !is_litter(name))
    return;
  throw InputError(
      "'" + excerpt(name) +
      "' cannot be a user's name; use up to 100 bytes, without slashes, colons or a leading dot");
}

}  // namespace

Strings add_users(Store& store, const std::vector<User>& users) {
  Strings tokens;
  store.transaction([&](Database& database) {
    for (const User& user : users) {
      require_usable(user.name);
      const std::string token = random_secret();
      const Table added = database.query(
          "INSERT INTO users (name, full_name, staff, token_hash) VALUES (?, ?, ?, ?) ON CONFLICT (name) DO "
          "NOTHING RETURNING id",
          {composed(user.name), printable(user.full_name), std::int64_t{user.staff}, hash_of(token)});
      tokens.push_back(added.empty() ? "" : token);
    }
  });
  return tokens;
}

std::string revoke_token(Store& store, const std::string& name, bool reissue) {
  std::string token = reissue ? random_secret() : "";
  const Table changed = store.write("UPDATE users SET token_hash = NULLIF(?, '') WHERE name = ? RETURNING id",
                                    {reissue ? hash_of(token) : "", printable(composed(name))});
  if (changed.empty()) throw InputError("there is no user '" + excerpt(name) + "'");
  return token;
}

std::optional<User> user_with_token(Store& store, const std::string& token) {
  const Table rows = store.read(std::string(kSelectUsers) + "WHERE token_hash = ?", {hash_of(token)});
  return rows.empty() ? std::nullopt : std::optional(user_in(rows[0]));
}

std::vector<User> list_users(Store& store) {
  std::vector<User> users;
  for (const Strings& row : store.read(kSelectUsers)) users.push_back(user_in(row));
  std::ranges::sort(users, natural_less, &User::name);
  return users;
}

}  // namespace grader
