// Reads git repositories without running git, so that nothing in a student's configuration or hooks is run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/units.h"
#include "io/files.h"

namespace grader {

struct Commit {
  std::string id;
  /// As the committer's machine had it.
  Instant time;
};

/// Its functions throw InputError for a damaged repository.
class Repository {
 public:
  /// The one that holds this folder. Nothing if there is none.
  static std::optional<Repository> around(const fs::path& folder);

  /// From HEAD back along first parents. Empty before the first commit.
  std::vector<Commit> history() const;
  /// Writes a commit's regular files that are not ignored. One past `max_file_bytes` gets only its size.
  void export_commit(const Commit& commit, const fs::path& folder, std::int64_t max_file_bytes) const;
  /// Whether git would leave this file out of a commit.
  bool ignores(const fs::path& file) const;

 private:
  std::shared_ptr<void> handle_;
};

}  // namespace grader
