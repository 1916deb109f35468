#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "core/strings.h"
#include "judge/build_cache.h"

namespace grader {

/// Decides which lists of headers are worth precompiling, and keeps the results among the builds. A
/// language without headers has one list for all its programs. Thread-safe.
class HeaderCache {
 public:
  /// Precompiles the headers into a new folder of that name. False if that failed.
  using Precompile = std::function<bool(const Strings& headers, const fs::path& folder)>;

  HeaderCache(const StateFolder& state, BuildCache& builds) : state_(state), builds_(builds) {}

  /// The longest start of `headers` that is precompiled, or has now been wanted often enough to be.
  /// It does not wait for one that another thread is making.
  std::optional<BuildCache::Entry> find(const std::string& toolchain, Strings headers,
                                        const Precompile& precompile);

 private:
  std::optional<BuildCache::Entry> make(const std::string& key, const Strings& headers,
                                        const Precompile& precompile);

  const StateFolder& state_;
  BuildCache& builds_;
  std::mutex mutex_;
  /// Keys of those that are being made, or could not be.
  std::set<std::string> begun_;
};

}  // namespace grader
