#pragma once

#include <memory>

#include "judge/state_folder.h"

namespace grader {

/// Compiled programs by key, shared between graders. Beyond its size cap, those unused for longest go.
class BuildCache {
 public:
  /// Stays on disk while any copy of this is alive.
  struct Entry {
    fs::path files;
    std::string log;
    std::shared_ptr<sandbox::Fd> lock;
  };

  BuildCache(const StateFolder& state, std::int64_t max_bytes);

  std::optional<Entry> find(const std::string& key) const;
  /// Moves `files`, a folder in the scratch folder, into the cache.
  Entry store(const std::string& key, const fs::path& files, const std::string& log);

 private:
  /// Removes an entry, unless it is in use.
  bool evict(const fs::path& folder) const;
  void trim() const;

  const StateFolder& state_;
  fs::path root_;
  std::int64_t max_bytes_;
  std::atomic<int> stored_ = 0;
};

}  // namespace grader
