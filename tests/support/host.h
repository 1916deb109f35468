#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "sandbox/owned_folder.h"

namespace support {

namespace fs = std::filesystem;

/// The folder above the test program's own: it holds bin/, libexec/ and share/.
fs::path build_folder();
fs::path helper_path();
fs::path probe_path();

/// A temporary folder that any uid may read, so that only the sandbox can be what keeps a run out.
class Folder {
 public:
  Folder();

  const fs::path& path() const { return folder_.path(); }
  fs::path operator/(const fs::path& name) const { return path() / name; }
  /// Makes the parent folders too. Returns the file's path.
  fs::path write(const fs::path& name, std::string_view bytes) const;

 private:
  sandbox::OwnedFolder folder_;
};

std::string read(const fs::path& file);
/// Waits up to a minute for `condition`.
bool eventually(const std::function<bool()>& condition);
/// Whether a live process has this name.
bool is_running(const std::string& name);

}  // namespace support
