#include "build/header_cache.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "io/hash.h"

namespace grader {
namespace {

// Precompiling costs about what it saves on this many compilations: from nothing, and where a shorter
// list is precompiled already.
constexpr std::int64_t kUsesForTheFirst = 3;
constexpr std::int64_t kUsesForALonger = 6;
constexpr std::size_t kMaxHeaders = 32;

}  // namespace

std::optional<FolderCache::Entry> HeaderCache::find(const std::string& toolchain, Strings headers,
                                                    const Precompile& precompile) {
  struct Missing {
    Strings headers;
    std::string key;
    std::int64_t uses = 0;
  };
  std::vector<Missing> missing;
  std::optional<FolderCache::Entry> known;
  for (headers.resize(std::min(headers.size(), kMaxHeaders)); !headers.empty() && !known;
       headers.pop_back()) {
    const std::string key = hash_of_parts(concatenated({"headers", toolchain}, headers));
    known = builds_.find(key);
    if (!known) missing.push_back({headers, key, uses_.add(key)});
  }
  for (const Missing& each : missing) {
    if (each.uses < (known ? kUsesForALonger : kUsesForTheFirst)) continue;
    std::optional<FolderCache::Entry> made = make(each.key, each.headers, precompile);
    return made ? made : known;
  }
  return known;
}

std::optional<FolderCache::Entry> HeaderCache::make(const std::string& key, const Strings& headers,
                                                    const Precompile& precompile) {
  if (const std::lock_guard lock(mutex_); !begun_.insert(key).second) return std::nullopt;
  // If it fails, or is soon evicted, the count starts again.
  uses_.reset(key);
  std::optional<FolderCache::Entry> entry = precompile(headers, key);
  if (!entry) return std::nullopt;
  const std::lock_guard lock(mutex_);
  begun_.erase(key);
  return entry;
}

}  // namespace grader
