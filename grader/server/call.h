#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cache/scratch_folder.h"
#include "core/strings.h"
#include "io/json.h"
#include "plugin/registry.h"
#include "server/authorize.h"
#include "server/http.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

/// What the routes work with.
struct Service {
  Store& store;
  const Registry& registry;
  const ScratchFolder& scratch;
  RateLimit rate_limit;
  /// Replies sent, by the first digit of their status.
  std::array<std::atomic<std::int64_t>, 6> replies{};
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

  bool may(Action action, const Resource& resource = {}) const { return authorize(&user, action, resource); }
  Strings parameters(std::string_view name) const;
  /// Empty if it is absent.
  std::string parameter(std::string_view name) const;
  /// The id as a number. Throws a 404 if it is none.
  std::int64_t numeric_id() const;
};

inline Response json_reply(const Json& json, int status = 200) {
  return {.status = status, .body = json_text(json, true)};
}

}  // namespace grader
