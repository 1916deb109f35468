#include "sandbox/helper/launch.h"

#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "sandbox/helper/landlock.h"
#include "sandbox/helper/layers.h"

namespace sandbox {
namespace {

/// Returns false if the inherited hard limit was lower, and is used instead.
bool set_limit(decltype(RLIMIT_STACK) resource, std::int64_t value) {
  rlimit limit{static_cast<rlim_t>(value), static_cast<rlim_t>(value)};
  if (setrlimit(resource, &limit) == 0) return true;
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max;
  check(setrlimit(resource, &limit), "set a resource limit");
  return false;
}

/// RLIMIT_NPROC counts every thread of a user within a user namespace.
std::int64_t threads_allowed_for_uid(const Run& run) {
  const std::int64_t wanted = run.command.limits.processes;
  if (run.has_own_uid()) return wanted;
  if (run.has_namespaces()) return wanted + 2;  // the helper and the supervisor
  // The user's other programs count too, so this is only a backstop behind the watchdog.
  struct sysinfo machine {};
  sysinfo(&machine);
  return machine.procs + wanted + 256;
}

void set_limits(const Run& run) {
  const Limits& limits = run.command.limits;
  // Scripts expect to be able to raise the stack's limit, as root can.
  const rlimit raisable{static_cast<rlim_t>(limits.stack_bytes), RLIM_INFINITY};
  if (!(run.has_layers() && setrlimit(RLIMIT_STACK, &raisable) == 0) &&
      !set_limit(RLIMIT_STACK, limits.stack_bytes)) {
    throw std::runtime_error("the hard limit on the stack (ulimit -Hs) is below the memory limit");
  }
  if (!set_limit(RLIMIT_FSIZE, limits.file_bytes)) {
    throw std::runtime_error("the hard limit on file size (ulimit -Hf) is too low");
  }
  if (!set_limit(RLIMIT_AS, RLIM_INFINITY) || !set_limit(RLIMIT_DATA, RLIM_INFINITY)) {
    throw std::runtime_error("a limit on address space (ulimit -v or -d) would crash right programs");
  }
  set_limit(RLIMIT_CPU, RLIM_INFINITY);
  set_limit(RLIMIT_NOFILE, limits.open_files);
  // Unlike 0, a limit of 1 also stops dumps that the machine pipes to a crash reporter.
  set_limit(RLIMIT_CORE, 1);
  if (!run.cgroup.active()) set_limit(RLIMIT_NPROC, threads_allowed_for_uid(run));
}

void drop_privileges(const Run& run) {
  if (run.has_own_uid()) check(setgroups(0, nullptr), "drop groups");
  if (run.has_layers()) return become_root_user(run.root_user);
  if (run.has_own_uid()) {
    check(setresgid(run.uid, run.uid, run.uid), "change group");
    check(setresuid(run.uid, run.uid, run.uid), "change user");
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  check(syscall(SYS_capset, &header, none.data()), "drop capabilities");
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void confine_and_execute(const Run& run, const Streams& streams, const fs::path& work_folder) {
  check(setpgid(0, 0), "start a process group");
  streams.adopt();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "forbid new privileges");
  const bool landlock = run.mode.isolation == Isolation::landlock;
  if (landlock) apply_landlock(run.mode.landlock_abi, run.command);
  if (!run.has_namespaces() && !(landlock && run.mode.landlock_abi >= kLandlockScopesSignals)) {
    load_filter(compile_signal_filter(getpid()));
  }
  set_limits(run);
  drop_privileges(run);
  prctl(PR_SET_PDEATHSIG, SIGKILL);                      // after the change of user, which clears it
  if (run.resume != nullptr) prctl(PR_SET_DUMPABLE, 1);  // as exec does, or its own /proc is closed to it
  load_filter(run.filter);
  if (run.resume != nullptr) run.resume(run.command);

  const std::vector<std::string>& argv = run.command.argv;
  std::vector<std::string> environment = run.command.environment;
  for (const std::string name : {"HOME=", "TMPDIR="}) {
    if (std::ranges::none_of(environment, [&](const std::string& each) { return each.starts_with(name); }))
      environment.push_back(name + work_folder.string());
  }
  execute(argv, environment);
  // A compiler can be made to write something other than a program, and that is no failure of the sandbox.
  if (fs::path(argv[0]).is_relative() && (errno == ENOEXEC || errno == ENOENT || errno == ELIBBAD)) {
    write_all(STDERR_FILENO, "what was built is not a program that can start\n");
    _exit(126);
  }
  check(-1, "start", argv[0]);
}

}  // namespace

void execute(const std::vector<std::string>& argv, const std::vector<std::string>& environment) {
  execve(argv.at(0).c_str(), pointers_to(argv).data(), pointers_to(environment).data());
}

pid_t launch(const Run& run, const Streams& streams, const fs::path& work_folder) {
  // A successful exec closes this pipe, so the program cannot forge a failure.
  Pipe failure = make_pipe();
  const pid_t supervisor = getpid();
  pid_t pid = 0;
  try {
    pid = run.cgroup.fork_inside();
    if (pid == 0) confine_and_execute(run, streams, work_folder);
  } catch (const std::exception& error) {
    if (getpid() == supervisor) throw;
    write_all(failure.write.get(), error.what());
    _exit(127);
  }
  failure.write = Fd();
  const std::string reason = read_all(failure.read.get());
  if (reason.empty()) return pid;
  waitpid(pid, nullptr, 0);
  throw std::runtime_error(reason);
}

}  // namespace sandbox
