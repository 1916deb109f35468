#include "io/folder_watch.h"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "core/strings.h"
#include "io/checksum.h"

namespace grader {

TreeStamp stamp_of_trees(const std::vector<fs::path>& paths) {
  TreeStamp tree;
  Strings lines;
  std::set<std::string> visited;
  for (std::vector<fs::path> waiting = paths; !waiting.empty();) {
    const fs::path path = std::move(waiting.back());
    waiting.pop_back();
    const FileStamp stamp = stamp_of(path);
    if (!stamp.is_folder) {
      ++tree.files;
      tree.is_recent |= stamp.is_recent;
      lines.push_back(path.native() + " " + stamp.text);
    } else if (visited.insert(stamp.text).second) {
      tree.folders.push_back(path);
      std::error_code gone;
      for (fs::directory_iterator entry(path, gone); entry != fs::directory_iterator();
           entry.increment(gone)) {
        if (!entry->is_directory(gone) || !is_ignored_name(entry->path().filename()))
          waiting.push_back(*entry);
      }
    }
  }
  std::ranges::sort(lines);
  tree.checksum = checksum_of(join(lines, "\n"));
  return tree;
}

FolderWatch::FolderWatch() : inotify_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

void FolderWatch::add(const fs::path& folder, const fs::path& subject) {
  constexpr std::uint32_t kChanges =
      IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
  if (const int watch = inotify_add_watch(inotify_.get(), folder.c_str(), kChanges); watch >= 0)
    subjects_[watch].insert(subject);
}

std::set<fs::path> FolderWatch::await_changes(Milliseconds timeout) {
  pollfd readable{inotify_.get(), POLLIN, 0};
  poll(&readable, 1, static_cast<int>(timeout.count()));
  std::set<fs::path> changed;
  std::array<char, 16 * kKiB> events{};
  for (ssize_t size = 0; (size = read(inotify_.get(), events.data(), events.size())) > 0;) {
    inotify_event event{};
    for (ssize_t at = 0; at < size; at += static_cast<ssize_t>(sizeof event + event.len)) {
      std::memcpy(&event, events.data() + at, sizeof event);
      changed.insert(subjects_[event.wd].begin(), subjects_[event.wd].end());
      if ((event.mask & IN_IGNORED) != 0) subjects_.erase(event.wd);
    }
  }
  return changed;
}

}  // namespace grader
