// The tokens that users make for themselves, and the one that `grader user add` gave them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/users.h"

namespace grader {

struct TokenEntry {
  /// 0 for the one from `grader user add`.
  std::int64_t id = 0;
  std::string label;
  std::optional<Instant> time;
};

std::vector<TokenEntry> tokens_of(Store& store, const User& user);
/// Returns its secret.
std::string add_token(Store& store, const User& user, const std::string& label);
void remove_token(Store& store, const User& user, std::int64_t id);
/// All that they made for themselves.
void remove_own_tokens(Store& store, const User& user);

}  // namespace grader
