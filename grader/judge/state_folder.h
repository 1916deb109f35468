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
  /// Also clears the scratch folders of graders that were killed. What has been unused for longest is removed
  /// down to `max_bytes`: results as they grow, and tests and packages when the last grader ends. Builds are
  /// not counted, as they have a cap of their own.
  explicit StateFolder(const fs::path& root, std::int64_t max_bytes = 2 * kGiB);
  ~StateFolder();

  /// Holds one folder for each cache. Its name carries the format's version.
  const fs::path& cache() const { return cache_; }
  /// An unused name in the scratch folder, which is on the same file system as the caches.
  fs::path scratch_name() const { return scratch_.path() / std::to_string(++names_used_); }
  sandbox::OwnedFolder scratch_folder() const { return {scratch_.path(), "folder-"}; }
  /// Readers see the whole file or none.
  void publish(const fs::path& path, std::string_view bytes) const;

  /// Moves a finished folder from the scratch folder into a cache, unless another grader was first.
  void adopt(const fs::path& draft, const fs::path& path) const;
  /// Marks a cache's entry as used. False if there is none.
  static bool touch(const fs::path& path);
  /// Counts one more wish for something that is worth making only if wanted often. Returns the count.
  std::int64_t count_wish(const std::string& key) const;
  void forget_wishes(const std::string& key) const { fs::remove(cache_ / "wishes" / key); }

  Blob store_blob(std::string_view bytes) const;
  /// Nothing if the blob is absent, or no longer matches its hash.
  std::optional<Blob> find_blob(const std::string& hash) const;

 private:
  void note_growth(std::int64_t bytes) const;
  /// A failure is left for the next time.
  void trim(bool alone) const;

  fs::path cache_;
  std::int64_t max_bytes_;
  /// Shared by all the graders that use the folder.
  sandbox::Fd lock_;
  mutable std::atomic<std::int64_t> bytes_added_ = 0;
  sandbox::OwnedFolder scratch_;
  mutable std::atomic<std::uint64_t> names_used_ = 0;
};

}  // namespace grader
