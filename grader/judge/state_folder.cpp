#include "judge/state_folder.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include "io/hash.h"

namespace grader {
namespace {

constexpr std::string_view kScratchPrefix = "scratch-";

fs::path prepare_cache(const fs::path& root) {
  std::error_code error;
  fs::create_directories(root, error);
  const fs::path cache = root / "cache-v1";
  // Private, since it holds hidden tests and students' programs.
  if (error || (mkdir(cache.c_str(), 0700) < 0 && errno != EEXIST)) {
    throw std::runtime_error(
        fmt::format("cannot write to {}; set GRADER_STATE_DIR to a writable folder", root.string()));
  }
  sandbox::OwnedFolder::sweep(cache, kScratchPrefix);
  return fs::canonical(cache);
}

}  // namespace

StateFolder::StateFolder(const fs::path& root)
    : cache_(prepare_cache(root)), scratch_(cache_, kScratchPrefix) {}

void StateFolder::publish(const fs::path& path, std::string_view bytes) const {
  const TemporaryFile draft(scratch_name());
  write_file(draft.path(), bytes);
  fs::create_directories(path.parent_path());
  fs::rename(draft.path(), path);
}

Blob StateFolder::store_blob(std::string_view bytes) const {
  const std::string hash = hash_of(bytes);
  const fs::path path = cache_ / "blobs" / hash;
  if (!fs::exists(path) || read_own_file(path) != bytes) publish(path, bytes);
  return {hash, path};
}

std::optional<Blob> StateFolder::find_blob(const std::string& hash) const {
  const fs::path path = cache_ / "blobs" / hash;
  if (!fs::exists(path) || hash_of(read_own_file(path)) != hash) return std::nullopt;
  return Blob{hash, path};
}

}  // namespace grader
