#pragma once

#include <atomic>

#include "core/problem.h"
#include "io/files.h"
#include "sandbox/owned_folder.h"

namespace grader {

/// The caches, and this process's scratch folder. Several graders may share one. Everything in it can
/// be made again, so it may be deleted whenever no grader runs.
class StateFolder {
 public:
  /// Also clears the scratch folders of graders that were killed.
  explicit StateFolder(const fs::path& root);

  /// Holds one folder for each cache. Its name carries the format's version.
  const fs::path& cache() const { return cache_; }
  /// An unused name in the scratch folder, which is on the same file system as the caches.
  fs::path scratch_name() const { return scratch_.path() / std::to_string(++names_used_); }
  sandbox::OwnedFolder scratch_folder() const { return {scratch_.path(), "folder-"}; }
  /// Readers see the whole file or none.
  void publish(const fs::path& path, std::string_view bytes) const;

  Blob store_blob(std::string_view bytes) const;
  /// Nothing if the blob is absent, or no longer matches its hash.
  std::optional<Blob> find_blob(const std::string& hash) const;

 private:
  fs::path cache_;
  sandbox::OwnedFolder scratch_;
  mutable std::atomic<std::uint64_t> names_used_ = 0;
};

}  // namespace grader
