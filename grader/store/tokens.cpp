#include "store/tokens.h"

#include "io/hash.h"

namespace grader {

std::vector<TokenEntry> tokens_of(Store& store, const User& user) {
  std::vector<TokenEntry> tokens;
  if (active_user_where(store, "id = ? AND token_hash IS NOT NULL", {user.id}))
    tokens.push_back({.label = "From whoever runs the daemon"});
  for (const Row& row :
       store.read("SELECT id, label, made_at FROM tokens WHERE user_id = ? ORDER BY id", {user.id}))
    tokens.push_back({row.integer("id"), row.text("label"), row.instant("made_at")});
  return tokens;
}

std::string add_token(Store& store, const User& user, const std::string& label) {
  std::string secret = random_secret();
  store.write("INSERT INTO tokens (user_id, label, hash, made_at) VALUES (?, ?, ?, {now})",
              {user.id, label, hash_of(secret)});
  return secret;
}

void remove_token(Store& store, const User& user, std::int64_t id) {
  if (id == 0) store.write("UPDATE users SET token_hash = NULL WHERE id = ?", {user.id});
  store.write("DELETE FROM tokens WHERE user_id = ? AND id = ?", {user.id, id});
}

void remove_own_tokens(Store& store, const User& user) {
  store.write("DELETE FROM tokens WHERE user_id = ?", {user.id});
}

}  // namespace grader
