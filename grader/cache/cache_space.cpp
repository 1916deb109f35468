#include "cache/cache_space.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "core/units.h"

namespace grader {
namespace {

/// The least that a file takes on disk.
constexpr std::int64_t kBlockBytes = 4 * kKiB;
/// A trim reads every entry, so it waits until this share of the cap has been added.
constexpr std::int64_t kTrimsPerFill = 8;

std::int64_t disk_use(const fs::path& path) {
  struct stat info {};
  if (lstat(path.c_str(), &info) < 0) return 0;
  std::int64_t bytes = std::max<std::int64_t>(info.st_blocks * 512, info.st_size);
  if (!S_ISDIR(info.st_mode)) return bytes;
  std::error_code being_removed;
  for (fs::directory_iterator at(path, being_removed), end; at != end; at.increment(being_removed))
    bytes += disk_use(*at);
  return bytes;
}

sandbox::Fd try_lock(const fs::path& path, int kind) {
  sandbox::Fd lock(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return lock && flock(lock.get(), kind | LOCK_NB) == 0 ? std::move(lock) : sandbox::Fd();
}

}  // namespace

CacheSpace::CacheSpace(fs::path root, Strings sections, std::int64_t max_bytes, const ScratchFolder& scratch)
    : root_(std::move(root)), sections_(std::move(sections)), max_bytes_(max_bytes), scratch_(scratch) {}

CacheSpace::~CacheSpace() {
  if (over_cap_) trim();
}

bool CacheSpace::add(const fs::path& draft, const fs::path& entry) {
  const std::int64_t bytes = disk_use(draft);
  fs::create_directories(entry.parent_path());
  if (rename(draft.c_str(), entry.c_str()) < 0) return false;
  note_growth(bytes);
  return true;
}

bool CacheSpace::evict(const fs::path& entry) const {
  const sandbox::Fd exclusive = try_lock(entry, LOCK_EX);
  struct stat info {};
  if (!exclusive || fstat(exclusive.get(), &info) < 0 || (S_ISREG(info.st_mode) && info.st_nlink > 1))
    return false;
  // In one step, so that a kill leaves no half of a folder.
  const TemporaryFile removed = scratch_.file();
  return rename(entry.c_str(), removed.path().c_str()) == 0;
}

bool CacheSpace::touch(const fs::path& entry) {
  return utimensat(AT_FDCWD, entry.c_str(), nullptr, 0) == 0;
}

sandbox::Fd CacheSpace::lock(const fs::path& folder) {
  return try_lock(folder, LOCK_SH);
}

void CacheSpace::note_growth(std::int64_t bytes) {
  const fs::path blocks_added = root_ / (sections_.at(0) + ".growth");
  const std::int64_t blocks_between_trims = max_bytes_ / kTrimsPerFill / kBlockBytes;
  if (add_to_count(blocks_added, 1 + bytes / kBlockBytes) < blocks_between_trims) return;
  fs::remove(blocks_added);
  trim();
}

void CacheSpace::trim() {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const std::string& section : sections_) {
    std::error_code gone;
    for (fs::directory_iterator at(root_ / section, gone), end; at != end; at.increment(gone))
      entries.emplace_back(at->last_write_time(gone), *at);
  }
  std::ranges::sort(entries, std::greater());
  std::int64_t total = 0;
  bool over_cap = false;
  for (const auto& [last_used, entry] : entries) {
    total += disk_use(entry);
    if (total > max_bytes_ && !evict(entry)) over_cap = true;
  }
  over_cap_ = over_cap;
}

std::int64_t add_to_count(const fs::path& file, std::int64_t amount) {
  const sandbox::Fd counter = sandbox::open_path(file, O_WRONLY | O_CREAT | O_APPEND);
  sandbox::write_all(counter.get(), std::string(amount, '.'));
  return lseek(counter.get(), 0, SEEK_CUR);
}

}  // namespace grader
