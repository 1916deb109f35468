#include "build/header_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "io/hash.h"
#include "io/log.h"

namespace grader {
namespace {

// Precompiling costs about what it saves on this many compilations: from nothing, and where a shorter
// list is precompiled already.
constexpr std::int64_t kUsesForTheFirst = 3;
constexpr std::int64_t kUsesForALonger = 6;
constexpr std::size_t kMaxHeaders = 32;
constexpr std::size_t kMaxPostponed = 16;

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
    if (const std::lock_guard lock(mutex_); postpones_) {
      if (!begun_.contains(each.key) && postponed_.size() < kMaxPostponed)
        postponed_[each.key] = [this, each, precompile] { make(each.key, each.headers, precompile); };
      return known;
    }
    std::optional<FolderCache::Entry> made = make(each.key, each.headers, precompile);
    return made ? made : known;
  }
  return known;
}

void HeaderCache::postpone() {
  const std::lock_guard lock(mutex_);
  postpones_ = true;
}

bool HeaderCache::make_postponed() {
  const std::unique_lock making(making_postponed_, std::try_to_lock);
  std::unique_lock lock(mutex_);
  if (!making || postponed_.empty()) return false;
  const auto next = postponed_.extract(postponed_.begin());
  lock.unlock();
  try {
    next.mapped()();
  } catch (const std::exception& error) {
    log_debug(fmt::format("precompiling failed: {}", error.what()));  // compiling goes on without
  }
  return true;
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
