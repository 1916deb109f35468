#include "io/password.h"

#include <sodium.h>

#include <array>
#include <stdexcept>
#include <string>

#include "core/units.h"
#include "io/text.h"

namespace grader {

namespace {

// OWASP's least costs for Argon2id. Several students sign in at once.
constexpr unsigned kPasswordPasses = 2;
constexpr std::size_t kPasswordMemory = 19 * kMiB;

}  // namespace

std::string hash_password(const std::string& password) {
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  const std::string plain = composed(password);
  if (sodium_init() < 0 || crypto_pwhash_str_alg(hash.data(), plain.data(), plain.size(), kPasswordPasses,
                                                 kPasswordMemory, crypto_pwhash_ALG_ARGON2ID13) != 0)
    throw std::runtime_error("there is not enough memory to hash a password");
  return hash.data();
}

bool is_password(const std::string& password, const std::string& hash) {
  if (hash.empty()) return hash_password(password).empty();
  const std::string plain = composed(password);
  return crypto_pwhash_str_verify(hash.c_str(), plain.data(), plain.size()) == 0;
}

}  // namespace grader
