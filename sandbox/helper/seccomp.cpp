#include "sandbox/helper/seccomp.h"

#include <linux/netlink.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <memory>
#include <sstream>

#include "sandbox/posix.h"

namespace sandbox {
namespace {

// Absent on purpose: sockets (the network, vsock and the host's Unix sockets), keyrings, io_uring, bpf,
// ptrace, mounts and namespaces; System V IPC, message queues and inotify (channels between runs);
// memfd_create and fallocate (storage that a watchdog does not see); setsid and setpgid (the tree stays one
// process group, to be killed at a stroke); clone3 and openat2 (whose flags a filter cannot read).
constexpr const char* kAlwaysAllowed =
    // descriptors
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup "
    "dup2 dup3 pipe pipe2 sendfile splice copy_file_range fadvise64 readahead fsync fdatasync ftruncate "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 "
    "eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime signalfd4 "
    // on a socket pair
    "sendto recvfrom recvmsg shutdown getsockname getsockopt "
    // paths, which the mounts or Landlock confine
    "creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
    "getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 "
    "symlink symlinkat link linkat umask "
    // memory
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier "
    // processes and threads
    "fork vfork execve exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq arch_prctl "
    "sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max "
    "sched_get_priority_min getcpu getpriority getrlimit setrlimit getrusage times "
    // signals, which the pid namespace, Landlock or a second filter contain
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack kill "
    "tgkill pause restart_syscall "
    // clocks
    "time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_delete "
    // questions
    "getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid "
    "getgroups uname sysinfo getrandom";

// On layers, a run has its own network, IPC, terminals and files, so none of these reaches another. Scripts
// that were written for a container use them.
constexpr const char* kAllowedOnLayers =
    "bind listen accept accept4 connect sendmsg sendmmsg recvmmsg setsockopt getpeername socketpair "
    "setsid setpgid tkill pidfd_open pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo signalfd execveat "
    "prctl ptrace personality setpriority capget mlock munlock memfd_create flock fcntl "
    "inotify_init inotify_init1 inotify_add_watch inotify_rm_watch "
    "shmget shmat shmdt shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl "
    "mq_open mq_unlink mq_timedsend mq_timedreceive mq_notify mq_getsetattr";

/// The kernel reads only the low 32 bits of an int argument, so that is all that a rule may compare.
scmp_arg_cmp masked(unsigned index, std::uint32_t mask, std::uint32_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

scmp_arg_cmp equal(unsigned index, std::uint32_t value) {
  return masked(index, 0xffffffff, value);
}

class FilterBuilder {
 public:
  explicit FilterBuilder(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) throw std::runtime_error("seccomp is not available");
    // Foreign call ABIs (i386, x32) number the calls differently.
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  void add(std::uint32_t action, const std::string& call, const std::vector<scmp_arg_cmp>& conditions = {}) {
    const int number = seccomp_syscall_resolve_name(call.c_str());
    if (number < 0) return;  // not on this architecture
    errno = -seccomp_rule_add_array(context_.get(), action, number, conditions.size(), conditions.data());
    check(-errno, "add a seccomp rule for", call);
  }

  void allow(const std::string& call, const std::vector<scmp_arg_cmp>& conditions = {}) {
    add(SCMP_ACT_ALLOW, call, conditions);
  }

  void allow_all(const char* calls) {
    std::istringstream names(calls);
    for (std::string name; names >> name;) allow(name);
  }

  Filter compile() {
    const Fd buffer(check(memfd_create("filter", MFD_CLOEXEC), "make a buffer"));
    errno = -seccomp_export_bpf(context_.get(), buffer.get());
    check(-errno, "compile a seccomp filter");
    lseek(buffer.get(), 0, SEEK_SET);
    const std::string bytes = read_all(buffer.get());
    Filter filter(bytes.size() / sizeof(sock_filter));
    std::memcpy(filter.data(), bytes.data(), bytes.size());
    return filter;
  }

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
};

/// Scripts and libraries make these calls on their own files, and give up if one fails. One that could reach
/// further succeeds without doing anything.
void add_file_rules(FilterBuilder& rules, const Mode& mode) {
  // With namespaces all but the working folder is read-only. No Landlock restricts modes and times.
  const bool is_mounted_read_only = mode.isolation == Isolation::namespaces;
  for (const char* call : {"fchmodat", "chmod", "fchmod", "utimensat", "utimes", "utime"})
    rules.add(is_mounted_read_only ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(0), call);
  if (is_mounted_read_only || (mode.isolation == Isolation::landlock && mode.landlock_abi >= 3))
    rules.allow("truncate");
  for (const char* call : {"chown", "fchown", "lchown", "fchownat", "sync", "syncfs"})
    rules.add(SCMP_ACT_ERRNO(0), call);

  // Callers go on without these only after this error.
  for (const char* call :
       {"fallocate", "getxattr", "lgetxattr", "fgetxattr", "listxattr", "llistxattr", "flistxattr",
        "setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"})
    rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), call);
  rules.allow("mknod", {masked(1, S_IFMT, S_IFIFO)});
  rules.allow("mknodat", {masked(2, S_IFMT, S_IFIFO)});
}

void add_rules_for_layers(FilterBuilder& rules) {
  rules.allow_all(kAllowedOnLayers);
  for (const int family : {AF_UNIX, AF_INET, AF_INET6}) rules.allow("socket", {equal(0, family)});
  rules.allow("socket", {equal(0, AF_NETLINK), equal(2, NETLINK_ROUTE)});
  // `su` and `useradd` go on without the kernel's audit log only after this error.
  rules.add(SCMP_ACT_ERRNO(EPROTONOSUPPORT), "socket", {equal(0, AF_NETLINK), equal(2, NETLINK_AUDIT)});
  // The requests of terminals, and of sockets.
  for (const std::uint32_t kind : {0x5400, 0x8900}) rules.allow("ioctl", {masked(1, 0xff00, kind)});
  // Root is the only user there.
  for (const char* call : {"setuid", "setgid", "setreuid", "setregid", "setgroups", "capset"})
    rules.add(SCMP_ACT_ERRNO(0), call);
}

void add_rules_for_the_hosts_files(FilterBuilder& rules, const Mode& mode) {
  // A real lock on a file that all runs can read would be a channel between them.
  rules.add(SCMP_ACT_ERRNO(0), "flock");
  for (const int request : {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW})
    rules.add(SCMP_ACT_ERRNO(0), "fcntl", {equal(1, request)});
  // Runtimes use pairs as pipes. A datagram pair could also send to any named socket.
  rules.allow("socketpair", {equal(0, AF_UNIX), masked(1, 0xf, SOCK_STREAM)});
  rules.allow("socketpair", {equal(0, AF_UNIX), masked(1, 0xf, SOCK_SEQPACKET)});

  // Not F_SETOWN, which sends signals, nor leases on shared files.
  for (const int request : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ}) {
    rules.allow("fcntl", {equal(1, request)});
  }
  // Others change file attributes or reach drivers.
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    rules.allow("ioctl", {equal(1, request)});
  }
  // Others would undo the parent-death signal or hide the process from the watchdog.
  for (const int request : {PR_SET_NAME, PR_GET_NAME}) rules.allow("prctl", {equal(0, request)});
  // With this, a program that starts students' code keeps its own descriptors from it. Only in namespaces can
  // the watchdog still see such a program.
  if (mode.isolation == Isolation::namespaces) rules.allow("prctl", {equal(0, PR_SET_DUMPABLE)});
}

}  // namespace

Filter compile_filter(const Mode& mode, bool on_layers) {
  FilterBuilder rules(SCMP_ACT_ERRNO(ENOSYS));
  rules.allow_all(kAlwaysAllowed);

  // Mono gives up if it cannot set a thread's priority.
  rules.add(SCMP_ACT_ERRNO(0), "sched_setscheduler");
  // New namespaces would give the program capabilities, and with them much more kernel to attack.
  constexpr std::uint32_t kNamespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                                        CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  rules.allow("clone", {masked(0, kNamespaces, 0)});

  // O_TRUNC empties a file even when it is opened only for reading, which old Landlock permits.
  for (const auto& [call, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    rules.allow(call, {masked(flags, O_TRUNC, 0)});
    rules.allow(call, {masked(flags, O_ACCMODE, O_WRONLY)});
    rules.allow(call, {masked(flags, O_ACCMODE, O_RDWR)});
  }

  add_file_rules(rules, mode);
  // posix_spawn resets the ids for make, and gives up if it cannot. A run has only one of each.
  for (const char* call : {"setresuid", "setresgid"}) rules.add(SCMP_ACT_ERRNO(0), call);

  // With a pid, these reach any process of the same user, the supervisor included.
  rules.allow("prlimit64", {equal(0, 0)});
  rules.allow("sched_setaffinity", {equal(0, 0)});

  on_layers ? add_rules_for_layers(rules) : add_rules_for_the_hosts_files(rules, mode);
  return rules.compile();
}

Filter compile_signal_filter(pid_t pid) {
  FilterBuilder rules(SCMP_ACT_ALLOW);
  // A comparison of all 64 bits errs on the side of denying.
  const auto self = static_cast<scmp_datum_t>(pid);
  for (const char* call : {"kill", "tgkill"})
    rules.add(SCMP_ACT_ERRNO(EPERM), call, {{0, SCMP_CMP_NE, self, 0}});
  return rules.compile();
}

void load_filter(const Filter& filter) {
  const sock_fprog program{static_cast<unsigned short>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  check(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "load a seccomp filter");
}

}  // namespace sandbox
