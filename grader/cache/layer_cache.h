// The layers of environments, each unpacked into a folder that the sandbox can overlay.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cache/cache_space.h"
#include "core/problem.h"
#include "io/files.h"

namespace grader {

/// The hash of its content.
std::string id_of(const Layer& layer);

/// A layer is too large to check on each use, so it is synced to disk before it appears. Thread-safe.
class LayerCache {
 public:
  struct Unpacked {
    fs::path files;
    /// Keeps it on disk for as long as any copy of this lives.
    std::shared_ptr<const void> hold;
  };

  explicit LayerCache(CacheSpace& space) : space_(space) {}

  /// The layer that was stored under the hash of what made it.
  std::optional<Layer> find(const std::string& key) const;
  Layer store(const std::string& key, const fs::path& files) const;
  /// Unpacks a layer that this machine has not seen yet.
  Unpacked open(const Layer& layer) const;

  /// A file that lasts until the cache is trimmed. Whoever builds that layer locks it, and writes the log
  /// there.
  fs::path log_of(const std::string& key) const;

 private:
  std::shared_ptr<const void> hold(const std::string& id) const;

  CacheSpace& space_;
};

}  // namespace grader
