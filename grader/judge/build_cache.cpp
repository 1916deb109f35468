#include "judge/build_cache.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>

#include "io/files.h"

namespace grader {
namespace {

constexpr int kStoresBetweenTrims = 32;

sandbox::Fd try_lock(const fs::path& folder, int kind) {
  sandbox::Fd lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return lock && flock(lock.get(), kind | LOCK_NB) == 0 ? std::move(lock) : sandbox::Fd();
}

/// Zero for a folder that another grader is removing.
std::int64_t size_of(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  try {
    for (const auto& file : fs::recursive_directory_iterator(folder)) {
      if (file.is_regular_file()) bytes += file.file_size();
    }
  } catch (const fs::filesystem_error&) {
    return 0;
  }
  return static_cast<std::int64_t>(bytes);
}

}  // namespace

BuildCache::BuildCache(const StateFolder& state, std::int64_t max_bytes)
    : state_(state), root_(state.cache() / "builds"), max_bytes_(max_bytes) {
  fs::create_directories(root_);
}

std::optional<BuildCache::Entry> BuildCache::find(const std::string& key) const {
  const fs::path folder = root_ / key;
  auto lock = std::make_shared<sandbox::Fd>(try_lock(folder, LOCK_SH));
  if (!*lock || !fs::exists(folder)) return std::nullopt;
  // Nothing is synced to disk, so a power cut can leave files that are shorter than they were.
  if (read_or_empty(folder / "size") != std::to_string(size_of(folder / "files"))) {
    lock.reset();
    evict(folder);
    return std::nullopt;
  }
  futimens(lock->get(), nullptr);
  return Entry{folder / "files", read_or_empty(folder / "log"), lock};
}

BuildCache::Entry BuildCache::store(const std::string& key, const fs::path& files, const std::string& log) {
  const std::int64_t size = size_of(files);
  if (stored_++ % kStoresBetweenTrims == 0 || size > max_bytes_ / kStoresBetweenTrims) trim();
  fs::path folder = state_.scratch_name();
  write_file(folder / "log", log);
  write_file(folder / "size", std::to_string(size));
  fs::rename(files, folder / "files");
  auto lock = std::make_shared<sandbox::Fd>(try_lock(folder, LOCK_SH));
  // If another grader was first, this copy stays in the scratch folder and goes with it.
  if (rename(folder.c_str(), (root_ / key).c_str()) == 0) folder = root_ / key;
  return {folder / "files", log, lock};
}

bool BuildCache::evict(const fs::path& folder) const {
  const sandbox::Fd lock = try_lock(folder, LOCK_EX);
  const fs::path doomed = state_.scratch_name();
  if (!lock || rename(folder.c_str(), doomed.c_str()) < 0) return false;
  fs::remove_all(doomed);
  return true;
}

void BuildCache::trim() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code vanished;
  for (const auto& entry : fs::directory_iterator(root_))
    entries.emplace_back(entry.last_write_time(vanished), entry);
  std::ranges::sort(entries, std::greater());
  std::int64_t total = 0;
  for (const auto& [used, folder] : entries) {
    total += sandbox::number_after(read_or_empty(folder / "size"), "");
    if (total > max_bytes_) evict(folder);
  }
}

}  // namespace grader
