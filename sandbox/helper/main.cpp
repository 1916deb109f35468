// The sandbox helper. It is single-threaded, so it may fork freely.
//
//   client --socket--> helper --fork--> supervisor --fork--> program
//
// The helper lives as long as its client and keeps what is dear to make: the user and network
// namespaces, a read-only root for each view, the compiled seccomp filter. For each command it makes
// the cgroups and forks a supervisor, which is pid 1 of a fresh pid namespace where there are
// namespaces. The supervisor builds the working folder, starts the program, watches the limits, kills
// and reaps the whole tree, and replies. It stays outside the run's cgroups, so neither its memory nor
// the page cache of input and output is charged to the program.
//
// Whoever is reading the socket notices a dead client and cleans up. The helper has a session of its
// own, so that a signal to the client's process group does not kill it first.

#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "sandbox/helper/namespaces.h"
#include "sandbox/helper/process_tree.h"
#include "sandbox/helper/seccomp.h"
#include "sandbox/helper/supervisor.h"
#include "sandbox/protocol.h"

namespace sandbox {
namespace {

/// A uid that no account and no other live helper has.
uid_t spare_uid() {
  // Containers often map only 65,536 ids.
  const bool all_ids_mapped = read_setting("/proc/self/uid_map").find("4294967295") != std::string::npos;
  return all_ids_mapped ? 1'900'000'000 + getpid() : 61'184 + getpid() % 4'096;
}

void reset_inherited_state() {
  setsid();
  umask(022);
  for (int signal_number = 1; signal_number < NSIG; ++signal_number) signal(signal_number, SIG_DFL);
  check(chdir("/"), "enter /");
  check(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  // Huge pages would make a sparse array's resident size depend on the machine's settings.
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

class Helper {
 public:
  explicit Helper(Mode mode) : mode_(std::move(mode)), uid_(spare_uid()), filter_(compile_filter(mode_)) {
    if (mode_.isolation == Isolation::namespaces) roots_.emplace(mode_.identity);
    if (mode_.isolation == Isolation::landlock && mode_.landlock_abi < 1) {
      throw std::runtime_error("this kernel does not have Landlock enabled");
    }
  }

  /// Does ahead what the next command would wait for. A failure is left for that command to meet.
  void get_ready(const Limits& likely) {
    try {
      next_cgroup_.emplace(mode_, likely);
    } catch (const std::system_error&) {
      return;
    }
  }

  /// Leaves the reply to the supervisor, and throws if that could not give one.
  void serve(Command command) {
    if (command.pipes[0] >= 0) command.pipes = receive_pipes(kClientSocket);
    const std::array<Fd, 2> pipes{Fd(command.pipes[0]), Fd(command.pipes[1])};
    RunCgroup cgroup = next_cgroup_ ? std::move(*next_cgroup_) : RunCgroup(mode_, command.limits);
    next_cgroup_.reset();
    cgroup.change_limits(command.limits);
    std::optional<OwnedFolder> holder;
    if (!roots_) holder.emplace(mode_.temporary, kRunPrefix);
    const Run run{.mode = mode_,
                  .command = command,
                  .cgroup = cgroup,
                  .filter = filter_,
                  .uid = uid_,
                  .root = roots_ ? roots_->root_for(command.view) : -1,
                  .holder = holder ? holder->path() : fs::path()};

    const long flags = SIGCHLD | (roots_ ? CLONE_NEWPID : 0);
    const auto pid = static_cast<pid_t>(check(syscall(SYS_clone, flags, 0, 0, 0, 0), "start a supervisor"));
    if (pid == 0) {
      send_frame(kClientSocket, encode(supervise(run)));
      _exit(0);
    }
    int status = 0;
    waitpid(pid, &status, 0);
    if (status == 0) return;
    kill_and_reap_session(pid);
    throw std::runtime_error("the run's supervisor was killed");
  }

 private:
  Mode mode_;
  uid_t uid_;
  Filter filter_;
  std::optional<RootCache> roots_;
  std::optional<RunCgroup> next_cgroup_;
};

}  // namespace
}  // namespace sandbox

int main() {
  using namespace sandbox;
  try {
    std::optional<std::string> frame = receive_frame(kClientSocket);
    if (!frame) return 2;
    reset_inherited_state();
    Helper helper(decode<Mode>(*frame));
    send_frame(kClientSocket, encode(Reply()));
    while ((frame = receive_frame(kClientSocket))) {
      // An empty frame cancelled a run that is over by now.
      if (frame->empty()) continue;
      auto command = decode<Command>(*frame);
      const Limits limits = command.limits;
      helper.serve(std::move(command));
      helper.get_ready(limits);
    }
    return 0;
  } catch (const std::exception& error) {
    send_frame(kClientSocket, encode(Reply{.failure = error.what()}));
    return 1;
  }
}
