#include "judge/state_folder.h"

#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/hash.h"
#include "io/log.h"

namespace grader {
namespace {

constexpr std::string_view kScratchPrefix = "scratch-";
/// The least that a file takes on disk.
constexpr std::int64_t kBlock = 4 * kKiB;

std::int64_t disk_use(const fs::path& path) {
  struct stat info {};
  if (lstat(path.c_str(), &info) < 0) return 0;
  std::int64_t bytes = info.st_blocks * 512;
  if (!S_ISDIR(info.st_mode)) return bytes;
  for (const auto& entry : fs::directory_iterator(path)) bytes += disk_use(entry);
  return bytes;
}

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

StateFolder::StateFolder(const fs::path& root, std::int64_t max_bytes)
    : cache_(prepare_cache(root)),
      max_bytes_(max_bytes),
      lock_(sandbox::open_path(cache_, O_RDONLY)),
      scratch_(cache_, kScratchPrefix) {
  TEMP_FAILURE_RETRY(flock(lock_.get(), LOCK_SH));
}

StateFolder::~StateFolder() {
  if (bytes_added_ > 0) trim(flock(lock_.get(), LOCK_EX | LOCK_NB) == 0);
}

void StateFolder::note_growth(std::int64_t bytes) const {
  const std::int64_t between_trims = max_bytes_ / 8;
  const std::int64_t before = bytes_added_.fetch_add(bytes + kBlock);
  if (before / between_trims != (before + bytes + kBlock) / between_trims) trim(false);
}

void StateFolder::trim(bool alone) const {
  try {
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    // Whoever is judging may be using any test, but can do without a result.
    for (const std::string& folder :
         split_words(alone ? "results wishes blobs packages" : "results wishes")) {
      std::error_code absent;
      for (const auto& entry : fs::directory_iterator(cache_ / folder, absent))
        entries.emplace_back(entry.last_write_time(absent), entry);
    }
    std::ranges::sort(entries, std::greater());
    std::int64_t total = 0;
    for (const auto& [used, path] : entries) {
      total += disk_use(path);
      if (total <= max_bytes_) continue;
      // In one step, so that a kill leaves no half of a folder.
      const TemporaryFile doomed(scratch_name());
      rename(path.c_str(), doomed.path().c_str());
    }
  } catch (const fs::filesystem_error& error) {
    log_debug(error.what());
  }
}

void StateFolder::adopt(const fs::path& draft, const fs::path& path) const {
  sandbox::check(syncfs(lock_.get()), "write to", cache_);
  fs::create_directories(path.parent_path());
  if (rename(draft.c_str(), path.c_str()) < 0 && !fs::exists(path)) sandbox::check(-1, "write", path);
  note_growth(0);
}

bool StateFolder::touch(const fs::path& path) {
  return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0;
}

std::int64_t StateFolder::count_wish(const std::string& key) const {
  fs::create_directories(cache_ / "wishes");
  const sandbox::Fd file = sandbox::open_path(cache_ / "wishes" / key, O_WRONLY | O_CREAT | O_APPEND);
  sandbox::write_all(file.get(), ".");
  const std::int64_t wishes = lseek(file.get(), 0, SEEK_CUR);
  if (wishes == 1) note_growth(0);
  return wishes;
}

void StateFolder::publish(const fs::path& path, std::string_view bytes) const {
  const TemporaryFile draft(scratch_name());
  write_file(draft.path(), bytes);
  fs::create_directories(path.parent_path());
  fs::rename(draft.path(), path);
  note_growth(std::ssize(bytes));
}

Blob StateFolder::store_blob(std::string_view bytes) const {
  const std::string hash = hash_of(bytes);
  const fs::path path = cache_ / "blobs" / hash;
  if (!touch(path) || read_own_file(path) != bytes) publish(path, bytes);
  return {hash, path};
}

std::optional<Blob> StateFolder::find_blob(const std::string& hash) const {
  const fs::path path = cache_ / "blobs" / hash;
  if (!touch(path) || hash_of(read_own_file(path)) != hash) return std::nullopt;
  return Blob{hash, path};
}

}  // namespace grader
