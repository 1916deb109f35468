#include "cache/blob_cache.h"

#include <unistd.h>

#include <memory>

#include "io/hash.h"

namespace grader {

Blob BlobCache::store(std::string_view bytes) const {
  const std::string hash = hash_of(bytes);
  if (std::optional<Blob> known = link_to(hash); known && read_own_file(known->path) == bytes)
    return std::move(*known);
  const auto file = std::make_shared<TemporaryFile>(space_.scratch().name());
  write_file(file->path(), bytes);
  Blob blob{hash, file->path(), file};
  const TemporaryFile draft = space_.scratch().file();
  if (link(file->path().c_str(), draft.path().c_str()) == 0) space_.add(draft.path(), lasting_path(blob));
  return blob;
}

std::optional<Blob> BlobCache::find(const std::string& hash) const {
  std::optional<Blob> blob = link_to(hash);
  return blob && is_intact(*blob) ? blob : std::nullopt;
}

std::optional<Blob> BlobCache::link_to(const std::string& hash) const {
  const auto file = std::make_shared<TemporaryFile>(space_.scratch().name());
  if (link(lasting_path({hash}).c_str(), file->path().c_str()) < 0) return std::nullopt;
  CacheSpace::touch(file->path());
  return Blob{hash, file->path(), file};
}

bool is_intact(const Blob& blob) {
  return hash_of(read_or_empty(blob.path)) == blob.hash;
}

}  // namespace grader
