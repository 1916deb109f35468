#include "sandbox/helper/namespaces.h"

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "sandbox/helper/mounts.h"

namespace sandbox {
namespace {

constexpr std::size_t kRootsKept = 16;

/// One host path in a new root: a symbolic link, or a mount of a file or a folder.
struct Entry {
  fs::path path;
  fs::path link;
  Fd tree;
  bool is_folder = false;
};

std::vector<Entry> collect_entries(std::vector<fs::path> visible) {
  std::vector<Entry> entries;
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}) {
    entries.push_back({.path = device, .tree = read_only_copy(device, 0)});
  }
  std::ranges::sort(visible);
  for (const fs::path& path : visible) {
    std::error_code absent;
    if (!fs::exists(path, absent) || is_within(path, entries.back().path)) continue;
    // Only the links that merge /bin and /lib into /usr are kept as links.
    if (path.parent_path() == "/" && fs::is_symlink(path) && is_within(fs::canonical(path), "/usr")) {
      entries.push_back({.path = path, .link = fs::canonical(path)});
    } else {
      entries.push_back({.path = path, .tree = read_only_copy(path), .is_folder = fs::is_directory(path)});
    }
  }
  return entries;
}

/// Replaces the root of the current mount namespace.
void build_root(const View& view) {
  check(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  const std::vector<Entry> entries = collect_entries(view.visible);
  // Any existing folder will do as a building site, now that the sources are held.
  check(mount("root", "/dev", "tmpfs", MS_NOSUID | MS_NODEV, "mode=755,size=1m"), "mount a new root");
  check(chdir("/dev"), "enter the new root");
  for (const char* folder : {"box", "proc", "dev"}) fs::create_directory(folder);
  for (const Entry& entry : entries) {
    const fs::path target = "." / entry.path.relative_path();
    fs::create_directories(entry.is_folder ? target : target.parent_path());
    if (!entry.tree) {
      fs::create_symlink(entry.link, target);
      continue;
    }
    if (!entry.is_folder) open_path(target, O_CREAT | O_WRONLY);
    attach(entry.tree, target);
  }
  for (const auto& [link, target] : {std::pair{"dev/fd", "/proc/self/fd"},
                                     {"dev/stdin", "fd/0"},
                                     {"dev/stdout", "fd/1"},
                                     {"dev/stderr", "fd/2"},
                                     {"dev/shm", kBox},
                                     {"tmp", kBox}}) {
    if (!fs::exists(link)) fs::create_symlink(target, link);
  }
  switch_root();
  for (const fs::path& folder : view.hidden) {
    if (access(folder.c_str(), F_OK) < 0) continue;
    check(mount("hidden", folder.c_str(), "tmpfs", MS_RDONLY, "mode=755,size=4k"), "hide", folder);
  }
  check(mount(nullptr, "/", nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV, nullptr),
        "make the root read-only");
}

}  // namespace

RootCache::RootCache(Identity identity, bool has_network) {
  if (identity == Identity::caller) {
    const std::string uid = std::to_string(geteuid());
    const std::string gid = std::to_string(getegid());
    check(unshare(CLONE_NEWUSER), "make a user namespace");
    write_setting("/proc/self/setgroups", "deny");
    write_setting("/proc/self/uid_map", "1000 " + uid + " 1");
    write_setting("/proc/self/gid_map", "1000 " + gid + " 1");
  }
  check(unshare(CLONE_NEWNS | (has_network ? 0 : CLONE_NEWNET) | CLONE_NEWUTS | CLONE_NEWIPC),
        "make namespaces");
  check(mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "detach from the host's mounts");
  constexpr std::string_view kHostName = "sandbox";
  check(sethostname(kHostName.data(), kHostName.size()), "set the host name");
  home_ = open_path("/proc/self/ns/mnt", O_RDONLY);
}

int RootCache::root_for(const View& view) {
  for (const auto& [known, root] : roots_) {
    if (known == view) return root.get();
  }
  if (roots_.size() == kRootsKept) roots_.pop_front();
  // A failure on the way ends the helper, so there is no need to find back.
  check(unshare(CLONE_NEWNS), "make a mount namespace");
  roots_.emplace_back(view, open_path("/proc/self/ns/mnt", O_RDONLY));
  build_root(view);
  check(setns(home_.get(), CLONE_NEWNS), "return to the helper's mounts");
  return roots_.back().second.get();
}

void enter_root(int root, const fs::path& program, std::int64_t bytes, std::int64_t files) {
  const Fd proc = new_proc(true);
  const Fd program_tree = program.empty() ? Fd() : read_only_copy(program);
  check(setns(root, CLONE_NEWNS), "enter the root");
  check(unshare(CLONE_NEWNS), "copy the root");
  attach(proc, "/proc");
  mount_box(program_tree, bytes, files);
}

}  // namespace sandbox
