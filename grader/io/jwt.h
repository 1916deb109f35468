// JSON Web Tokens, on cjose. The algorithm is always RS256, whatever a token asks for.
#pragma once

#include <optional>
#include <string>

#include "io/json.h"

namespace grader {

/// A private RSA key as a JWK, with an id.
std::string new_signing_key();
/// The JWK set that lets others check what it signs.
Json public_key_set(const std::string& private_key);

std::string signed_token(const Json& claims, const std::string& private_key);
/// Its claims, if one of the set's keys signed it. Nothing else about them is checked.
std::optional<Json> verified_claims(const std::string& token, const Json& key_set);

/// The challenge for a PKCE verifier, by the method S256.
std::string pkce_challenge(const std::string& verifier);

}  // namespace grader
