#include "cache/layer_cache.h"

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "core/strings.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/tree_archive.h"
#include "sandbox/command.h"

namespace grader {

namespace {

constexpr const char* kLayers = "environments";
/// Each becomes a row in a daemon's database.
constexpr std::size_t kLayerPieceBytes = 8 * kMiB;
constexpr std::int64_t kMaxLayerBytes = 16 * kGiB;

Strings hashes_in(const Layer& layer) {
  Strings hashes;
  std::ranges::transform(layer.pieces, std::back_inserter(hashes), &Blob::hash);
  return hashes;
}

}  // namespace

std::string id_of(const Layer& layer) {
  return hash_of_parts(hashes_in(layer));
}

std::shared_ptr<const void> LayerCache::hold(const std::string& id) const {
  const fs::path folder = space_.path_of(kLayers, id);
  auto lock = std::make_shared<sandbox::Fd>(CacheSpace::lock(folder));
  return *lock && CacheSpace::touch(folder) ? lock : nullptr;
}

std::optional<Layer> LayerCache::find(const std::string& key) const {
  const fs::path record = space_.path_of(kLayers, key + ".pieces");
  const Strings hashes = split_words(read_or_empty(record));
  const std::string id = hash_of_parts(hashes);
  const std::shared_ptr<const void> held = hold(id);
  if (!held) return std::nullopt;
  CacheSpace::touch(record);
  Layer layer;
  for (const std::string& hash : hashes)
    layer.pieces.push_back({hash, space_.path_of(kLayers, id) / hash, held});
  return layer;
}

Layer LayerCache::store(const std::string& key, const fs::path& files) const {
  const TemporaryFile packed = space_.scratch().file();
  Layer layer;
  pack_tree(files, kLayerPieceBytes, [&](std::string_view piece) {
    const std::string hash = hash_of(piece);
    write_file(layer.pieces.emplace_back(Blob{hash, packed.path() / hash}).path, piece);
  });
  // Unpacking gives this machine the very files that every worker gets.
  const Unpacked unpacked = open(layer);
  write_file(packed.path() / "record", join(hashes_in(layer), "\n"));
  space_.add(packed.path() / "record", space_.path_of(kLayers, key + ".pieces"));
  return find(key).value();
}

LayerCache::Unpacked LayerCache::open(const Layer& layer) const {
  const std::string id = id_of(layer);
  const fs::path folder = space_.path_of(kLayers, id);
  if (std::shared_ptr<const void> held = hold(id)) return {folder / "files", std::move(held)};
  const TemporaryFile draft = space_.scratch().file();
  fs::create_directories(draft.path());
  std::vector<fs::path> pieces;
  for (const Blob& piece : layer.pieces)
    fs::copy_file(piece.path, pieces.emplace_back(draft.path() / piece.hash),
                  fs::copy_options::skip_existing);
  unpack_tree(pieces, draft.path() / "files", sandbox::layer_owner(), kMaxLayerBytes);
  const auto lock = std::make_shared<sandbox::Fd>(CacheSpace::lock(draft.path()));
  syncfs(lock->get());
  if (space_.add(draft.path(), folder)) return {folder / "files", lock};
  if (std::shared_ptr<const void> anothers = hold(id)) return {folder / "files", std::move(anothers)};
  throw std::runtime_error("cannot store an environment in " + folder.string());
}

fs::path LayerCache::log_of(const std::string& key) const {
  fs::path log = space_.path_of(kLayers, key.substr(0, 16) + ".log");
  fs::create_directories(log.parent_path());
  return log;
}

}  // namespace grader
