#include "sandbox/helper/work_folder.h"

#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/helper/layers.h"
#include "sandbox/helper/mounts.h"
#include "sandbox/helper/namespaces.h"

namespace sandbox {
namespace {

constexpr int kMaxDepth = 32;
constexpr int kOpenFolder = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
constexpr std::int64_t kPage = 4096;

/// Copies a folder. Everything becomes readable and executable for all, since the next run may have another
/// uid.
class TreeCopier {
 public:
  /// `root` is the folder, and `path` its name for the program. Copies of links' targets may take
  /// `link_bytes` in all.
  TreeCopier(int root, fs::path path, std::int64_t link_bytes)
      : root_(root), path_(std::move(path)), link_bytes_(link_bytes) {}

  void copy_to(int to, std::string_view except = "") { copy_folder(root_, to, "", except); }

 private:
  void copy_folder(int from, int to, const fs::path& relative, std::string_view except) {
    check(fchmod(to, 0755), "open up a folder");
    for (const std::string& name : list_folder(from)) {
      if (name == except) continue;
      struct stat info {};
      check(fstatat(from, name.c_str(), &info, AT_SYMLINK_NOFOLLOW), "inspect", name);
      if (S_ISDIR(info.st_mode) && std::distance(relative.begin(), relative.end()) < kMaxDepth) {
        check(mkdirat(to, name.c_str(), 0755), "make", name);
        copy_folder(open_path(name, kOpenFolder, from).get(), open_path(name, kOpenFolder, to).get(),
                    relative / name, "");
      } else if (S_ISREG(info.st_mode)) {
        copy_file(open_path(name, O_RDONLY | O_NOFOLLOW, from), to, name);
      } else if (const Fd target = S_ISLNK(info.st_mode) ? open_target(from, relative, name) : Fd()) {
        copy_file(target, to, name);
      }
    }
  }

  static void copy_file(const Fd& source, int to, const std::string& name) {
    const Fd copy = open_path(name, O_WRONLY | O_CREAT | O_EXCL, to);
    copy_bytes(source.get(), copy.get());
    check(fchmod(copy.get(), 0755), "open up", name);
  }

  /// Closed unless the link leads to a regular file, by a way that stays inside the root.
  Fd open_target(int folder, const fs::path& relative, const std::string& name) {
    std::array<char, PATH_MAX> text{};
    if (readlinkat(folder, name.c_str(), text.data(), text.size() - 1) < 0) return {};
    const fs::path written = text.data();
    const fs::path target = written.is_absolute() ? written.lexically_relative(path_) : relative / written;
    const open_how how{.flags = O_RDONLY | O_NONBLOCK | O_CLOEXEC,
                       .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    Fd file(static_cast<int>(syscall(SYS_openat2, root_, target.c_str(), &how, sizeof how)));
    struct stat info {};
    if (!file || fstat(file.get(), &info) < 0 || !S_ISREG(info.st_mode)) return {};
    link_bytes_ -= info.st_size;
    return link_bytes_ >= 0 ? std::move(file) : Fd();
  }

  int root_;
  fs::path path_;
  std::int64_t link_bytes_;
};

void hand_over(const Run& run, const fs::path& path) {
  if (run.has_own_uid()) check(lchown(path.c_str(), run.uid, run.uid), "hand over", path);
}

void place_file(const Run& run, const fs::path& name, const Fd& source) {
  fs::path parent;
  for (const fs::path& part : name.parent_path()) {
    parent /= part;
    if (fs::create_directory(parent)) hand_over(run, parent);
  }
  const Fd copy = open_path(name, O_WRONLY | O_CREAT | O_EXCL);
  copy_bytes(source.get(), copy.get());
  check(fchmod(copy.get(), 0755), "open up", name);  // the program's own chmod may do nothing
  hand_over(run, name);
}

}  // namespace

WorkFolder::WorkFolder(const Run& run)
    : limits_(run.command.limits),
      has_program_(!run.command.program.empty()),
      program_is_mounted_(has_program_ && run.has_namespaces()) {
  const Command& command = run.command;
  if (!command.keep_in.empty()) destination_ = open_path(command.keep_in, kOpenFolder);
  std::vector<Fd> sources;
  Usage given;
  for (const InputFile& file : command.files) {
    if (file.name.is_absolute() || *file.name.lexically_normal().begin() == "..") {
      throw std::invalid_argument(file.name.string() + " is outside the working folder");
    }
    sources.push_back(open_path(file.source, O_RDONLY));
    given.bytes += static_cast<std::int64_t>(fs::file_size(file.source)) + kPage;
    given.files += std::distance(file.name.begin(), file.name.end());
  }

  if (run.has_namespaces()) {
    path_ = kBox;
    // Room to go just over the limits, so that doing so is seen and not merely refused.
    const std::int64_t bytes = given.bytes + limits_.file_bytes + (limits_.files + 1) * kPage;
    const std::int64_t files = given.files + limits_.files + 8;
    run.has_layers() ? enter_layers(run, bytes, files) : enter_root(run.root, command.program, bytes, files);
  } else {
    path_ = run.holder / "box";
    fs::permissions(run.holder, fs::perms(0711));
    check(mkdir(path_.c_str(), 0700), "make", path_);
  }
  folder_ = open_path(path_, kOpenFolder);
  check(fchdir(folder_.get()), "enter", path_);

  if (!run.has_namespaces() && !command.program.empty()) {
    fs::create_directory(kProgramFolder);
    TreeCopier(open_path(command.program, kOpenFolder).get(), command.program, 0)
        .copy_to(open_path(kProgramFolder, kOpenFolder).get());
  }
  kept_name_ = command.keep_from;
  if (!kept_name_.empty() && kept_name_.is_relative()) {
    fs::create_directory(command.keep_from);
    hand_over(run, command.keep_from);
    kept_ = open_path(command.keep_from, kOpenFolder);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) place_file(run, command.files[i].name, sources[i]);
  hand_over(run, ".");
  at_start_ = usage();
}

void WorkFolder::add_usage(int folder, int depth, Usage& usage) const {
  for (const std::string& name : list_folder(folder)) {
    if (depth == 0 && program_is_mounted_ && name == kProgramFolder) continue;
    struct stat info {};
    if (fstatat(folder, name.c_str(), &info, AT_SYMLINK_NOFOLLOW) < 0) {
      usage.is_partly_hidden |= errno == EACCES;
      continue;
    }
    ++usage.files;
    if (S_ISREG(info.st_mode)) usage.bytes += info.st_size;
    if (!S_ISDIR(info.st_mode)) continue;
    usage.is_partly_hidden |= depth == kMaxDepth;
    if (depth == kMaxDepth) continue;
    try {
      add_usage(open_path(name, kOpenFolder, folder).get(), depth + 1, usage);
    } catch (const std::system_error& error) {
      // Otherwise the program removed or replaced it meanwhile.
      usage.is_partly_hidden |= error.code() == std::errc::permission_denied;
    }
  }
}

WorkFolder::Usage WorkFolder::usage() const {
  Usage total;
  add_usage(folder_.get(), 0, total);
  return total;
}

bool WorkFolder::over_limit() const {
  const Usage now = usage();
  return now.is_partly_hidden || now.bytes - at_start_.bytes > limits_.file_bytes ||
         now.files - at_start_.files > limits_.files;
}

void WorkFolder::keep() const {
  if (!destination_) return;
  if (kept_name_.is_absolute()) {
    const open_how how{.flags = kOpenFolder, .resolve = RESOLVE_NO_SYMLINKS};
    const Fd folder(syscall(SYS_openat2, AT_FDCWD, kept_name_.c_str(), &how, sizeof how));
    if (folder) TreeCopier(folder.get(), kept_name_, limits_.file_bytes).copy_to(destination_.get());
    return;
  }
  TreeCopier((kept_ ? kept_ : folder_).get(), path_ / kept_name_, limits_.file_bytes)
      .copy_to(destination_.get(), has_program_ ? kProgramFolder : "");
}

}  // namespace sandbox
