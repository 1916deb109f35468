#include "sandbox/helper/work_folder.h"

#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/helper/namespaces.h"

namespace sandbox {
namespace {

constexpr int kMaxDepth = 32;
constexpr int kOpenFolder = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
constexpr std::int64_t kPage = 4096;

/// Everything becomes readable and executable for all, since the next run may have another uid.
void copy_tree(int from, int to, std::string_view except = "", int depth = 0) {
  check(fchmod(to, 0755), "open up a folder");
  for (const std::string& name : list_folder(from)) {
    if (name == except) continue;
    struct stat info {};
    check(fstatat(from, name.c_str(), &info, AT_SYMLINK_NOFOLLOW), "inspect", name);
    if (S_ISDIR(info.st_mode) && depth < kMaxDepth) {
      check(mkdirat(to, name.c_str(), 0755), "make", name);
      copy_tree(open_path(name, kOpenFolder, from).get(), open_path(name, kOpenFolder, to).get(), "",
                depth + 1);
    } else if (S_ISREG(info.st_mode)) {
      const Fd copy = open_path(name, O_WRONLY | O_CREAT | O_EXCL, to);
      copy_bytes(open_path(name, O_RDONLY | O_NOFOLLOW, from).get(), copy.get());
      check(fchmod(copy.get(), 0755), "open up", name);
    }
  }
}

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
  check(fchmod(copy.get(), 0755), "open up", name);  // the program's own chmod does nothing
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
    enter_root(run.root, command.program, given.bytes + limits_.file_bytes + (limits_.files + 1) * kPage,
               given.files + limits_.files + 8);
  } else {
    path_ = run.holder / "box";
    fs::permissions(run.holder, fs::perms(0711));
    check(mkdir(path_.c_str(), 0700), "make", path_);
  }
  folder_ = open_path(path_, kOpenFolder);
  check(fchdir(folder_.get()), "enter", path_);

  if (!run.has_namespaces() && !command.program.empty()) {
    fs::create_directory(kProgramFolder);
    copy_tree(open_path(command.program, kOpenFolder).get(), open_path(kProgramFolder, kOpenFolder).get());
  }
  if (!command.keep_from.empty()) {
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
    if (fstatat(folder, name.c_str(), &info, AT_SYMLINK_NOFOLLOW) < 0) continue;
    ++usage.files;
    if (S_ISREG(info.st_mode)) usage.bytes += info.st_size;
    if (!S_ISDIR(info.st_mode) || depth == kMaxDepth) continue;
    try {
      add_usage(open_path(name, kOpenFolder, folder).get(), depth + 1, usage);
    } catch (const std::system_error&) {
      continue;  // the program removed or replaced it meanwhile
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
  return now.bytes - at_start_.bytes > limits_.file_bytes || now.files - at_start_.files > limits_.files;
}

void WorkFolder::keep() const {
  if (destination_)
    copy_tree((kept_ ? kept_ : folder_).get(), destination_.get(), has_program_ ? kProgramFolder : "");
}

}  // namespace sandbox
