#include "store/credentials.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/text.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {
namespace {

const std::string kHasOwnWayIn =
    "token_hash IS NOT NULL OR EXISTS (SELECT 1 FROM identities WHERE user_id = users.id)";

}  // namespace

std::string issue_ticket(Store& store, const std::string& purpose, const std::string& content,
                         Milliseconds lifetime) {
  std::string secret = random_secret();
  store.transaction([&](Database& database) {
    database.query("DELETE FROM tickets WHERE expires_at < {now}");
    database.query("INSERT INTO tickets VALUES (?, ?, ?, {now} + ?)",
                   {hash_of(secret), purpose, content, lifetime.count()});
  });
  return secret;
}

std::optional<std::string> take_ticket(Store& store, const std::string& purpose, const std::string& secret) {
  const Rows rows = store.write(
      "DELETE FROM tickets WHERE secret_hash = ? AND purpose = ? AND expires_at > {now} RETURNING content",
      {hash_of(secret), purpose});
  return rows.empty() ? std::nullopt : std::optional(rows[0].text("content"));
}

std::optional<std::string> read_ticket(Store& store, const std::string& purpose, const std::string& secret) {
  const Rows rows =
      store.read("SELECT content FROM tickets WHERE secret_hash = ? AND purpose = ? AND expires_at > {now}",
                 {hash_of(secret), purpose});
  return rows.empty() ? std::nullopt : std::optional(rows[0].text("content"));
}

std::string invite_user(Store& store, const std::string& name, const std::string& sponsor) {
  const std::optional<User> user = user_named(store, name);
  if (!user) throw InputError("there is no user '" + excerpt(name) + "'");
  if (user->revoked)
    throw InputError("the user '" + user->name + "' is revoked; `grader user reset` undoes that");
  store.transaction([&](Database& database) {
    end_sponsored_access(database, user->id, sponsor);
    database.query("DELETE FROM tickets WHERE purpose = ? AND content = ?",
                   {std::string(kInvitation), user->name});
    database.query("UPDATE users SET sponsor = ? WHERE id = ?", {sponsor, user->id});
  });
  return issue_ticket(store, kInvitation, user->name, kInvitationLifetime);
}

void set_password_hash(Store& store, const User& user, const std::string& hash) {
  store.transaction([&](Database& database) {
    database.query("UPDATE users SET password_hash = ? WHERE id = ?", {hash, user.id});
    database.query("DELETE FROM sessions WHERE user_id = ?", {user.id});
    database.query("DELETE FROM sign_in_attempts WHERE name_hash = ?", {hash_of(user.name)});
  });
}

std::string password_hash_of(Store& store, const std::string& name) {
  const Rows rows = store.read("SELECT password_hash FROM users WHERE name = ? AND revoked = 0", {name});
  return rows.empty() ? "" : rows[0].text("password_hash");
}

bool can_sign_in(Store& store, const std::string& name) {
  return active_user_where(store, "name = ? AND (password_hash <> '' OR " + kHasOwnWayIn + ")", {name})
      .has_value();
}

bool has_own_credentials(Store& store, const std::string& name) {
  return active_user_where(store, "name = ? AND (staff = 1 OR creates_courses = 1 OR " + kHasOwnWayIn + ")",
                           {name})
      .has_value();
}

bool has_identity(Store& store, const std::string& issuer, const std::string& name) {
  return !store
              .read("SELECT 1 FROM identities JOIN users ON id = user_id WHERE issuer = ? AND name = ?",
                    {issuer, printable(composed(name))})
              .empty();
}

bool count_sign_in_attempt(Store& store, const std::string& name) {
  std::int64_t attempts = 0;
  store.transaction([&](Database& database) {
    database.query("DELETE FROM sign_in_attempts WHERE expires_at < {now}");
    attempts =
        database
            .query(
                "INSERT INTO sign_in_attempts VALUES (?, 1, {now} + ?) ON CONFLICT (name_hash) DO UPDATE SET "
                "attempts = sign_in_attempts.attempts + 1 RETURNING attempts",
                {hash_of(name), Milliseconds(kSignInWindow).count()})[0]
            .integer("attempts");
  });
  return attempts <= kMaxSignInAttempts;
}

void forget_sign_in_attempts(Store& store, const std::string& name) {
  store.write("DELETE FROM sign_in_attempts WHERE name_hash = ?", {hash_of(name)});
}

std::optional<User> user_for_identity(Store& store, const std::string& issuer, const std::string& subject,
                                      const std::string& name) {
  const auto known = [&] {
    return active_user_where(store, "id = (SELECT user_id FROM identities WHERE issuer = ? AND subject = ?)",
                             {issuer, printable(subject)});
  };
  if (std::optional<User> user = known(); user || name.empty()) return user;
  store.transaction([&](Database& database) {
    for (const Row& row :
         database.query("INSERT INTO identities SELECT CAST(? AS TEXT), CAST(? AS TEXT), id FROM users "
                        "WHERE name = ? AND revoked = 0 ON CONFLICT DO NOTHING RETURNING user_id",
                        {issuer, printable(subject), printable(composed(name))}))
      end_sponsored_access(database, row.integer("user_id"));
  });
  return known();
}

std::string own_key(Store& store, const std::string& name, const std::function<std::string()>& make) {
  const auto stored = [&] { return store.read("SELECT value FROM own_keys WHERE name = ?", {name}); };
  if (const Rows rows = stored(); !rows.empty()) return rows[0].text("value");
  store.write("INSERT INTO own_keys VALUES (?, ?) ON CONFLICT DO NOTHING", {name, make()});
  return stored().at(0).text("value");
}

}  // namespace grader
