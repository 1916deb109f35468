#include "io/jwt.h"

#include <cjose/cjose.h>
#include <sodium.h>

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "core/strings.h"
#include "io/hash.h"

namespace grader {

namespace {

using WebKey = std::unique_ptr<cjose_jwk_t, bool (*)(cjose_jwk_t*)>;
using WebSignature = std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t*)>;
constexpr const char* kSigningAlgorithm = "RS256";

WebKey web_key(const std::string& text) {
  return {cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release};
}

std::string text_in_header(cjose_jws_t* signature, const char* name) {
  const char* text = cjose_header_get(cjose_jws_get_protected(signature), name, nullptr);
  return text == nullptr ? "" : text;
}

}  // namespace

std::string new_signing_key() {
  const WebKey key(cjose_jwk_create_RSA_random(2048, nullptr, 0, nullptr), cjose_jwk_release);
  const std::unique_ptr<char, cjose_dealloc_fn_t> text(
      key ? cjose_jwk_to_json(key.get(), true, nullptr) : nullptr, cjose_get_dealloc());
  if (!text) throw std::runtime_error("no signing key could be made");
  Json json = Json::parse(text.get());
  json["kid"] = random_secret().substr(0, 16);
  return json.dump();
}

Json public_key_set(const std::string& private_key) {
  const Json key = Json::parse(private_key);
  Json shown{{"kty", "RSA"}, {"use", "sig"}, {"alg", kSigningAlgorithm}};
  for (const char* part : {"kid", "n", "e"}) shown[part] = key.at(part);
  return {{"keys", Json::array({shown})}};
}

std::string signed_token(const Json& claims, const std::string& private_key) {
  const WebKey key = web_key(private_key);
  const std::unique_ptr<cjose_header_t, void (*)(cjose_header_t*)> header(cjose_header_new(nullptr),
                                                                          cjose_header_release);
  cjose_header_set(header.get(), "alg", kSigningAlgorithm, nullptr);
  cjose_header_set(header.get(), "typ", "JWT", nullptr);
  cjose_header_set(header.get(), "kid", cjose_jwk_get_kid(key.get(), nullptr), nullptr);
  const std::string payload(trim(json_text(claims, true)));
  const WebSignature signature(
      cjose_jws_sign(key.get(), header.get(), reinterpret_cast<const std::uint8_t*>(payload.data()),
                     payload.size(), nullptr),
      cjose_jws_release);
  const char* token = nullptr;
  if (!signature || !cjose_jws_export(signature.get(), &token, nullptr))
    throw std::runtime_error("a token could not be signed");
  return token;
}

std::optional<Json> verified_claims(const std::string& token, const Json& key_set) {
  if (!key_set.contains("keys")) return std::nullopt;
  for (const Json& entry : key_set["keys"]) {
    const WebSignature signature(cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release);
    if (!signature || text_in_header(signature.get(), "alg") != kSigningAlgorithm) return std::nullopt;
    if (text_at(entry, "kty") != "RSA" || text_at(entry, "use") == "enc") continue;
    const WebKey key =
        web_key(Json{{"kty", "RSA"}, {"n", text_at(entry, "n")}, {"e", text_at(entry, "e")}}.dump());
    std::uint8_t* payload = nullptr;
    std::size_t size = 0;
    if (!key || !cjose_jws_verify(signature.get(), key.get(), nullptr) ||
        !cjose_jws_get_plaintext(signature.get(), &payload, &size, nullptr))
      continue;
    const Json claims = Json::parse(payload, payload + size, nullptr, false);
    return claims.is_object() ? std::optional(claims) : std::nullopt;
  }
  return std::nullopt;
}

std::string pkce_challenge(const std::string& verifier) {
  constexpr int kVariant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(verifier.data()), verifier.size());
  std::string text(sodium_base64_encoded_len(digest.size(), kVariant), '\0');
  return sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), kVariant);
}

}  // namespace grader
