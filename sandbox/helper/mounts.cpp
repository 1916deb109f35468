#include "sandbox/helper/mounts.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/command.h"

namespace sandbox {

Fd read_only_copy(const fs::path& path, std::uint64_t more_attributes) {
  Fd tree(check(open_tree(AT_FDCWD, path.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE), "bind",
                path));
  mount_attr attributes{};
  attributes.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | more_attributes;
  attributes.propagation = MS_PRIVATE;
  check(mount_setattr(tree.get(), "", AT_EMPTY_PATH | AT_RECURSIVE, &attributes, sizeof attributes),
        "make read-only", path);
  return tree;
}

void attach(const Fd& tree, const fs::path& target) {
  check(move_mount(tree.get(), "", AT_FDCWD, target.c_str(), MOVE_MOUNT_F_EMPTY_PATH), "mount", target);
}

Fd new_proc(bool has_only_processes) {
  const Fd context(check(fsopen("proc", FSOPEN_CLOEXEC), "mount /proc"));
  // The whole of /proc is for scripts, which may search it and stop at a process that they cannot read.
  check(has_only_processes ? fsconfig(context.get(), FSCONFIG_SET_STRING, "subset", "pid", 0)
                           : fsconfig(context.get(), FSCONFIG_SET_STRING, "hidepid", "invisible", 0),
        "restrict /proc");
  check(fsconfig(context.get(), FSCONFIG_CMD_CREATE, nullptr, nullptr, 0), "mount /proc");
  const unsigned attributes = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV | MOUNT_ATTR_NOEXEC;
  return Fd(check(fsmount(context.get(), FSMOUNT_CLOEXEC, attributes), "mount /proc"));
}

void switch_root() {
  check(syscall(SYS_pivot_root, ".", "."), "switch to the new root");
  check(umount2(".", MNT_DETACH), "drop the host's root");
}

void mount_box(const Fd& program, std::int64_t bytes, std::int64_t files) {
  const std::string options =
      "mode=755,size=" + std::to_string(bytes) + ",nr_inodes=" + std::to_string(files);
  check(mount("box", kBox, "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()), "mount the working folder");
  if (!program) return;
  const fs::path target = fs::path(kBox) / kProgramFolder;
  fs::create_directory(target);
  attach(program, target);
}

}  // namespace sandbox
