#include "cache/folder_cache.h"

#include "core/units.h"
#include "io/checksum.h"

namespace grader {
namespace {

constexpr std::uintmax_t kLargeEntryBytes = 16 * kMiB;

std::string checksum_of_entry(const std::string& key, const FolderCache::Entry& entry) {
  return checksum_of(key + checksum_of_folder(entry.files) + entry.log);
}

/// Nothing for a small entry, and for one that has only just changed.
std::optional<std::string> stamps_if_large(const fs::path& folder) {
  std::string stamps;
  std::uintmax_t bytes = 0;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    const FileStamp stamp = stamp_of(file);
    if (stamp.is_recent) return std::nullopt;
    stamps += stamp.text + "\n";
    if (file.is_regular_file()) bytes += file.file_size();
  }
  return bytes < kLargeEntryBytes ? std::nullopt : std::optional(checksum_of(stamps));
}

}  // namespace

std::optional<FolderCache::Entry> FolderCache::find(const std::string& key) {
  const fs::path folder = space_.path_of(section_, key);
  if (auto lock = std::make_shared<sandbox::Fd>(CacheSpace::lock(folder));
      *lock && CacheSpace::touch(folder)) {
    Entry entry{folder / "files", read_or_empty(folder / "log"), std::move(lock)};
    if (is_intact(key, entry)) return entry;
  }
  space_.evict(folder);
  return std::nullopt;
}

bool FolderCache::is_intact(const std::string& key, const Entry& entry) {
  try {
    const std::optional<std::string> stamps = stamps_if_large(entry.files);
    if (const std::lock_guard lock(mutex_); stamps && checked_stamps_[key] == *stamps + entry.log)
      return true;
    if (read_or_empty(entry.files.parent_path() / "checksum") != checksum_of_entry(key, entry)) return false;
    if (const std::lock_guard lock(mutex_); stamps) checked_stamps_[key] = *stamps + entry.log;
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

FolderCache::Entry FolderCache::store(const std::string& key, const fs::path& files, const std::string& log) {
  const auto draft = std::make_shared<TemporaryFile>(space_.scratch().name());
  write_file(draft->path() / "log", log);
  write_file(draft->path() / "checksum", checksum_of_entry(key, {files, log}));
  fs::rename(files, draft->path() / "files");
  const auto lock = std::make_shared<sandbox::Fd>(CacheSpace::lock(draft->path()));
  const fs::path folder = space_.path_of(section_, key);
  if (space_.add(draft->path(), folder)) return {folder / "files", log, lock};
  // Another was first, so this copy lasts only while it is used.
  return {draft->path() / "files", log, draft};
}

}  // namespace grader
