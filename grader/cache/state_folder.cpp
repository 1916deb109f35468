#include "cache/state_folder.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <stdexcept>

namespace grader {
namespace {

fs::path make_cache_folder(const fs::path& root) {
  std::error_code error;
  fs::create_directories(root, error);
  const fs::path cache = root / "cache-v1";
  // Private, since it holds hidden tests and students' programs.
  if (error || (mkdir(cache.c_str(), 0700) < 0 && errno != EEXIST)) {
    throw std::runtime_error(
        fmt::format("cannot write to {}; set GRADER_STATE_DIR to a writable folder", root.string()));
  }
  return fs::canonical(cache);
}

}  // namespace

StateFolder::StateFolder(const fs::path& root, CacheSizes sizes)
    : path(make_cache_folder(root)),
      data_space_(path, {"results", "uses", "blobs", "packages"}, sizes.data, scratch),
      build_space_(path, {"builds"}, sizes.builds, scratch),
      layer_space_(path, {"environments"}, sizes.environments, scratch) {}

}  // namespace grader
