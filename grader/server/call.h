#pragma once

#include <atomic>

#include "io/json.h"
#include "judge/state_folder.h"
#include "plugin/registry.h"
#include "server/http.h"
#include "store/submissions.h"

namespace grader {

/// What the routes work with.
struct Service {
  Store& store;
  const Registry& registry;
  const StateFolder& state;
  RateLimit rate_limit;
  /// Replies sent, by the first digit of their status.
  std::array<std::atomic<std::int64_t>, 6> replies{};
};

/// Thrown by a route to reply with that status and {error}. An InputError is a 400.
class HttpError : public std::runtime_error {
 public:
  HttpError(int code, const std::string& message) : std::runtime_error(message), status(code) {}
  int status;
};

/// One request to one route. Parameters are decoded, and made printable.
struct Call {
  Service& service;
  const Request& request;
  /// Empty on a route that needs no token.
  User user;
  /// What stood for {id} in the route's path.
  std::string id;
  std::vector<std::pair<std::string, std::string>> query;

  Strings parameters(std::string_view name) const;
  /// Empty if it is absent.
  std::string parameter(std::string_view name) const;
  /// The id as a number. Throws a 404 if it is none.
  std::int64_t numeric_id() const;
};

/// Nothing unless it is a plain whole number.
std::optional<std::int64_t> whole_number(const std::string& text);

inline Response json_reply(const Json& json, int status = 200) {
  return {.status = status, .body = json_text(json, true)};
}

}  // namespace grader
