#include "store/sqlite_file.h"

#include <sys/stat.h>

#include <string>
#include <thread>

namespace grader {

SqliteFile::SqliteFile(std::filesystem::path path) : path_(std::move(path)) {
  std::filesystem::create_directories(path_.parent_path());
  // Without a descriptor, since closing one drops SQLite's locks.
  mknod(path_.c_str(), S_IFREG | 0600, 0);
  // Of two processes that open a new file together, one is refused instead of made to wait.
  for (int attempt = 1; !keeper_; ++attempt) {
    try {
      std::unique_ptr<Database> database = open_sqlite(path_);
      database->query("SELECT count(*) FROM sqlite_schema");
      keeper_ = std::move(database);
    } catch (const StoreLocked&) {
      if (attempt == 5) throw;
      std::this_thread::sleep_for(Milliseconds(50));
    }
  }
  inodes_ = inodes();
}

std::vector<std::uint64_t> SqliteFile::inodes() const {
  // SQLite puts the log beside the target of a link.
  std::error_code gone;
  const std::string real = std::filesystem::canonical(path_, gone);
  std::vector<std::uint64_t> numbers;
  for (const char* suffix : {"", "-wal", "-shm"}) {
    struct stat status {};
    numbers.push_back(stat((real + suffix).c_str(), &status) == 0 ? status.st_ino : 0);
  }
  return numbers;
}

void SqliteFile::require_in_place() const {
  if (inodes() != inodes_)
    throw StoreUnavailable(path_.string() +
                           " or its log was deleted, moved or replaced; put it back, or restart the grader");
}

}  // namespace grader
