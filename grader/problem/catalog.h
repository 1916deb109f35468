#pragma once

#include "problem/descriptor.h"

namespace grader {

/// The problems under the configured folders.
class Catalog {
 public:
  Catalog(std::vector<std::filesystem::path> roots, std::filesystem::path testdata_root,
          const Registry& registry)
      : roots_(std::move(roots)), testdata_root_(std::move(testdata_root)), registry_(registry) {}

  struct Entry {
    std::filesystem::path folder;
    /// Absent if the problem is broken; `error` then says how.
    std::optional<Descriptor> descriptor;
    std::string error;
  };

  std::vector<Entry> list() const;
  /// By id, or by the path of a problem's folder; a relative path counts from `base`. Throws InputError.
  Descriptor find(const std::string& id_or_path, const std::filesystem::path& base = {}) const;

 private:
  std::vector<std::filesystem::path> roots_;
  std::filesystem::path testdata_root_;
  const Registry& registry_;
};

}  // namespace grader
