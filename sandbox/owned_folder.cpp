#include "sandbox/owned_folder.h"

#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

namespace sandbox {
namespace {

Fd open_folder(const fs::path& path) {
  return Fd(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

bool is_cgroup(int folder) {
  struct statfs info {};
  fstatfs(folder, &info);
  return info.f_type == CGROUP_SUPER_MAGIC || info.f_type == CGROUP2_SUPER_MAGIC;
}

void remove_folder(const fs::path& path, int folder) {
  if (rmdir(path.c_str()) == 0) return;
  if (!is_cgroup(folder)) {
    std::error_code left_for_the_next_sweep;
    fs::remove_all(path, left_for_the_next_sweep);
    return;
  }
  for (int attempt = 0; attempt < 100 && rmdir(path.c_str()) < 0 && errno == EBUSY; ++attempt) {
    std::istringstream members(read_setting("cgroup.procs", folder));
    for (pid_t pid = 0; members >> pid;) {
      if (pid > 0) kill(pid, SIGKILL);  // 0 stands for a process in another pid namespace
    }
    usleep(2000);
  }
}

}  // namespace

OwnedFolder::OwnedFolder(const fs::path& parent, std::string_view prefix) {
  // Another grader's sweep can take the folder in the instant before it is locked.
  do {
    std::string name = (parent / prefix).string() + "XXXXXX";
    check(mkdtemp(name.data()) == nullptr ? -1 : 0, "make a folder in", parent);
    path_ = name;
    lock_ = open_folder(path_);
    if (lock_) {
      check(TEMP_FAILURE_RETRY(flock(lock_.get(), LOCK_EX)), "lock", path_);
    } else if (errno != ENOENT) {
      check(-1, "open", path_);
    }
  } while (access(path_.c_str(), F_OK) < 0);
}

OwnedFolder::~OwnedFolder() {
  if (lock_) remove_folder(path_, lock_.get());
}

void OwnedFolder::sweep(const fs::path& parent, std::string_view prefix) {
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(parent, unreadable)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix) || name.size() != prefix.size() + 6) continue;
    const Fd folder = open_folder(entry.path());
    struct stat info {};
    if (!folder || fstat(folder.get(), &info) < 0 || info.st_uid != geteuid()) continue;
    if (flock(folder.get(), LOCK_EX | LOCK_NB) == 0) remove_folder(entry.path(), folder.get());
  }
}

}  // namespace sandbox
