#include "judge/header_cache.h"

#include "io/hash.h"

namespace grader {
namespace {

// Precompiling costs about what it saves on this many compilations: from nothing, and where a shorter
// list is precompiled already.
constexpr std::int64_t kWishesForTheFirst = 3;
constexpr std::int64_t kWishesForALonger = 6;
constexpr std::size_t kMaxHeaders = 32;

}  // namespace

std::optional<BuildCache::Entry> HeaderCache::find(const std::string& toolchain, Strings headers,
                                                   const Precompile& precompile) {
  struct Missing {
    Strings headers;
    std::string key;
    std::int64_t wishes = 0;
  };
  std::vector<Missing> missing;
  std::optional<BuildCache::Entry> known;
  for (headers.resize(std::min(headers.size(), kMaxHeaders)); !headers.empty() && !known;
       headers.pop_back()) {
    const std::string key = hash_of_parts(concatenated({"headers", toolchain}, headers));
    known = builds_.find(key);
    if (!known) missing.push_back({headers, key, state_.count_wish(key)});
  }
  for (const Missing& each : missing) {
    if (each.wishes < (known ? kWishesForALonger : kWishesForTheFirst)) continue;
    std::optional<BuildCache::Entry> made = make(each.key, each.headers, precompile);
    return made ? made : known;
  }
  return known;
}

std::optional<BuildCache::Entry> HeaderCache::make(const std::string& key, const Strings& headers,
                                                   const Precompile& precompile) {
  if (const std::lock_guard lock(mutex_); !begun_.insert(key).second) return std::nullopt;
  // Should it fail, or soon be evicted, it must earn its place again.
  state_.forget_wishes(key);
  const TemporaryFile folder(state_.scratch_name());
  if (!precompile(headers, folder.path())) return std::nullopt;
  BuildCache::Entry entry = builds_.store(key, folder.path(), "");
  const std::lock_guard lock(mutex_);
  begun_.erase(key);
  return entry;
}

}  // namespace grader
