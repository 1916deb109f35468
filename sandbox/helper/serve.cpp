#include "sandbox/helper/serve.h"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "sandbox/helper/layers.h"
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

Command receive_command() {
  const std::optional<std::string> frame = receive_frame(kClientSocket);
  if (!frame) throw std::runtime_error("the command did not arrive");
  auto command = decode<Command>(*frame);
  if (command.pipes[0] >= 0) command.pipes = receive_pipes(kClientSocket);
  return command;
}

class Helper {
 public:
  Helper(Mode mode, Resume resume, bool has_network)
      : mode_(std::move(mode)), resume_(resume), uid_(spare_uid()), filter_(compile_filter(mode_, false)) {
    if (mode_.isolation == Isolation::namespaces) roots_.emplace(mode_.identity, has_network);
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

  /// Leaves the command and the reply to the supervisor, and throws if that could not give one.
  void serve(const Setting& setting) {
    RunCgroup cgroup = next_cgroup_ ? std::move(*next_cgroup_) : RunCgroup(mode_, setting.limits);
    next_cgroup_.reset();
    cgroup.change_limits(setting.limits);
    std::optional<OwnedFolder> holder;
    if (!roots_) holder.emplace(mode_.temporary, kRunPrefix);
    const bool has_layers = !setting.view.layers.empty();
    if (has_layers && !root_user_) {
      root_user_ = make_root_user(mode_.identity == Identity::own_uid ? setting.view.owner : geteuid());
      filter_on_layers_ = compile_filter(mode_, true);
    }
    const int root = roots_ && !has_layers ? roots_->root_for(setting.view) : -1;

    const long flags = SIGCHLD | (roots_ ? CLONE_NEWPID : 0);
    const auto pid = static_cast<pid_t>(check(syscall(SYS_clone, flags, 0, 0, 0, 0), "start a supervisor"));
    if (pid == 0) become_supervisor(cgroup, root, holder ? holder->path() : fs::path());
    int status = 0;
    waitpid(pid, &status, 0);
    if (status == 0) return;
    kill_and_reap_session(pid);
    throw std::runtime_error("the run's supervisor was killed");
  }

 private:
  /// Never unwinds, since the helper's own objects would then be cleaned up twice.
  [[noreturn]] void become_supervisor(const RunCgroup& cgroup, int root, const fs::path& holder) const {
    Reply reply;
    try {
      const Command command = receive_command();
      const bool has_layers = !command.view.layers.empty();
      reply.result = supervise({.mode = mode_,
                                .command = command,
                                .cgroup = cgroup,
                                .filter = has_layers ? filter_on_layers_ : filter_,
                                .uid = has_layers ? command.view.owner : uid_,
                                .root = root,
                                .root_user = has_layers ? root_user_.get() : -1,
                                .holder = holder,
                                .resume = resume_});
    } catch (const std::exception& error) {
      reply.failure = error.what();
    }
    send_frame(kClientSocket, encode(reply));
    _exit(0);
  }

  Mode mode_;
  Resume resume_;
  uid_t uid_;
  Filter filter_;
  /// These two are made for the first run on layers.
  Filter filter_on_layers_;
  Fd root_user_;
  std::optional<RootCache> roots_;
  std::optional<RunCgroup> next_cgroup_;
};

}  // namespace

void serve_client(const Mode& mode, Resume resume, bool has_network) {
  Helper helper(mode, resume, has_network);
  send_frame(kClientSocket, encode(Reply()));
  while (const std::optional<std::string> frame = receive_frame(kClientSocket)) {
    // An empty frame cancelled a run that is over by now.
    if (frame->empty()) continue;
    const auto setting = decode<Setting>(*frame);
    helper.serve(setting);
    helper.get_ready(setting.limits);
  }
}

}  // namespace sandbox
