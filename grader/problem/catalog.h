#pragma once

#include "problem/descriptor.h"

namespace grader {

/// Whether the name is that of a problem in an archive: .zip, .kpp and the like.
bool is_problem_archive(const std::string& name);

/// The problems under the configured folders.
class Catalog {
 public:
  /// Returns a folder with an archive's content.
  using Unpack = std::function<std::filesystem::path(const std::filesystem::path&)>;

  Catalog(std::vector<std::filesystem::path> roots, std::filesystem::path testdata_root,
          const Registry& registry, Unpack unpack)
      : roots_(std::move(roots)),
        testdata_root_(std::move(testdata_root)),
        registry_(registry),
        unpack_(std::move(unpack)) {}

  struct Entry {
    std::filesystem::path folder;
    /// Absent if the problem is broken; `error` then says how.
    std::optional<Descriptor> descriptor;
    std::string error;
  };

  std::vector<Entry> list() const;
  /// By id, or by the path of a problem's folder or archive; a relative path counts from `base`. Throws
  /// InputError.
  Descriptor find(const std::string& id_or_path, const std::filesystem::path& base = {}) const;

 private:
  Descriptor load(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> roots_;
  std::filesystem::path testdata_root_;
  const Registry& registry_;
  Unpack unpack_;
};

}  // namespace grader
