#include "sandbox/helper/layers.h"

#include <linux/capability.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "sandbox/helper/mounts.h"

namespace sandbox {
namespace {

constexpr std::array kDevices{"/dev/null",   "/dev/zero",    "/dev/full",
                              "/dev/random", "/dev/urandom", "/dev/tty"};

void start_loopback() {
  check(unshare(CLONE_NEWNET), "make a network namespace");
  const Fd control(check(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "start the loopback network"));
  ifreq request{.ifr_ifrn = {"lo"}};
  request.ifr_flags = IFF_UP;
  check(ioctl(control.get(), SIOCSIFFLAGS, &request), "start the loopback network");
}

/// A path may hold the commas and colons that separate an overlay's options, and this name cannot.
std::string name_of(const Fd& folder) {
  return "/proc/self/fd/" + std::to_string(folder.get());
}

void mount_tmpfs(const char* target, const Limits& limits) {
  const std::string options =
      "size=" + std::to_string(limits.file_bytes) + ",nr_inodes=" + std::to_string(limits.files + 64);
  check(mount("tmpfs", target, "tmpfs", MS_NOSUID, options.c_str()), "mount", target);
}

/// Mounts the overlay, and makes it the current folder.
void mount_overlay(const Run& run) {
  std::vector<Fd> layers;
  std::string lower;
  for (const fs::path& layer : run.command.view.layers)
    lower.insert(0, name_of(layers.emplace_back(open_path(layer, O_PATH))) + (lower.empty() ? "" : ":"));
  const Fd kept = run.command.new_layer.empty() ? Fd() : open_path(run.command.new_layer, O_PATH);
  // Any existing folder will do as a building site, now that the sources are held.
  mount_tmpfs("/dev", run.command.limits);
  const fs::path site = kept ? name_of(kept) : "/dev";
  const fs::path changes = site / kChangesFolder;
  // The mount points are made in the top layer, so that no lower one can turn them into links.
  for (const fs::path& folder : {changes, changes / "box", changes / "proc", changes / "dev", site / "work"})
    fs::create_directory(folder);
  if (run.has_own_uid()) check(chown(changes.c_str(), run.uid, run.uid), "hand over the root");
  const std::string options = "userxattr,volatile,lowerdir=" + lower + ",upperdir=" + changes.string() +
                              ",workdir=" + (site / "work").string();
  fs::create_directory("/dev/root");
  check(mount("layers", "/dev/root", "overlay", MS_NOSUID | MS_NODEV, options.c_str()), "mount an overlay");
  check(chdir("/dev/root"), "enter the new root");
}

void mount_devices(const std::vector<Fd>& devices, const Limits& limits) {
  mount_tmpfs("/dev", limits);
  // In a sticky folder, Linux refuses "> /dev/null" to those who own neither the folder nor the device.
  fs::permissions("/dev", fs::perms(0755));
  for (std::size_t i = 0; i < devices.size(); ++i) {
    open_path(kDevices.at(i), O_CREAT | O_WRONLY);
    attach(devices[i], kDevices.at(i));
  }
  for (const auto& [link, target] : {std::pair{"/dev/fd", "/proc/self/fd"},
                                     {"/dev/stdin", "fd/0"},
                                     {"/dev/stdout", "fd/1"},
                                     {"/dev/stderr", "fd/2"},
                                     {"/dev/ptmx", "pts/ptmx"}})
    fs::create_symlink(target, link);
  fs::create_directory("/dev/shm");
  fs::permissions("/dev/shm", fs::perms(01777));
  fs::create_directory("/dev/pts");
  check(mount("devpts", "/dev/pts", "devpts", MS_NOSUID | MS_NOEXEC, "newinstance,ptmxmode=666,max=64"),
        "mount /dev/pts");
}

}  // namespace

Fd make_root_user(uid_t id) {
  const auto pid = static_cast<pid_t>(
      check(syscall(SYS_clone, SIGCHLD | CLONE_NEWUSER, 0, 0, 0, 0), "make a user namespace"));
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    pause();
    _exit(0);
  }
  const fs::path child = "/proc/" + std::to_string(pid);
  for (const char* map : {"uid_map", "gid_map"}) write_setting(child / map, "0 " + std::to_string(id) + " 1");
  Fd user = open_path(child / "ns/user", O_RDONLY);
  kill(pid, SIGKILL);
  waitpid(pid, nullptr, 0);
  return user;
}

void enter_layers(const Run& run, std::int64_t box_bytes, std::int64_t box_files) {
  const Command& command = run.command;
  check(unshare(CLONE_NEWNS | CLONE_NEWIPC), "make namespaces");
  check(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  if (command.new_layer.empty()) start_loopback();
  const Fd proc = new_proc(false);
  const Fd program = command.program.empty() ? Fd() : read_only_copy(command.program);
  std::vector<Fd> devices;
  devices.reserve(kDevices.size());
  for (const char* device : kDevices) devices.push_back(read_only_copy(device, 0));
  mount_overlay(run);
  switch_root();
  mount_devices(devices, command.limits);
  mount_box(program, box_bytes, box_files);
  attach(proc, "/proc");
  for (const char* secret : {"/proc/cmdline", "/proc/keys"}) {
    if (access(secret, F_OK) == 0)
      check(mount("/dev/null", secret, nullptr, MS_BIND, nullptr), "hide", secret);
  }
  if (access("/proc/tty", F_OK) == 0)
    check(mount("hidden", "/proc/tty", "tmpfs", MS_RDONLY, "mode=755"), "hide /proc/tty");
}

void become_root_user(int user_namespace) {
  check(setns(user_namespace, CLONE_NEWUSER), "enter the user namespace");
  check(setresgid(0, 0, 0), "change group");
  check(setresuid(0, 0, 0), "change user");
  // No exec can add to these, since new privileges are forbidden.
  constexpr std::uint32_t kOverOwnFiles = 1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER;
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> kept{{{kOverOwnFiles, kOverOwnFiles, 0}}};
  check(syscall(SYS_capset, &header, kept.data()), "drop capabilities");
}

}  // namespace sandbox
