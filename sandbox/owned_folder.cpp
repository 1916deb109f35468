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

/// A program may have nested folders deeper than any recursion, or made them unreadable. So each is opened
/// up, and its own folders are moved to the top before it goes. What fails is left for the next sweep.
void empty_folder(int top) {
  std::vector<std::string> waiting = list_folder(top);
  const auto is_folder_left = [](int parent, const std::string& name) {
    return unlinkat(parent, name.c_str(), 0) < 0 && errno == EISDIR &&
           fchmodat(parent, name.c_str(), 0700, 0) == 0;
  };
  for (int moved = 0; !waiting.empty();) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    if (!is_folder_left(top, name)) continue;
    const Fd folder(openat(top, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!folder) continue;
    for (const std::string& inner : list_folder(folder.get())) {
      if (!is_folder_left(folder.get(), inner)) continue;
      waiting.push_back(".removed-" + std::to_string(getpid()) + "-" + std::to_string(++moved));
      renameat(folder.get(), inner.c_str(), top, waiting.back().c_str());
    }
    unlinkat(top, name.c_str(), AT_REMOVEDIR);
  }
}

void remove_folder(const fs::path& path, int folder) {
  if (rmdir(path.c_str()) == 0) return;
  if (!is_cgroup(folder)) {
    // It may have been renamed, and then is no longer this object's to remove.
    if (errno == ENOENT) return;
    try {
      empty_folder(folder);
    } catch (const std::system_error&) {
      return;
    }
    rmdir(path.c_str());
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
