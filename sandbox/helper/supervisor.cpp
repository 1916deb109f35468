#include "sandbox/helper/supervisor.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "sandbox/helper/launch.h"
#include "sandbox/helper/process_tree.h"
#include "sandbox/helper/work_folder.h"

namespace sandbox {
namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;
using Clock = std::chrono::steady_clock;

constexpr microseconds kTick = 10ms;
/// Waking the supervisor for every flushed line would cost the program CPU time.
constexpr microseconds kPauseAfterSmallWrite = 250us;
constexpr std::size_t kSmallWrite = 4096;
constexpr int kStarvedAfterWallLimits = 10;

Fd watch_children() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  return Fd(check(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "watch for children"));
}

class Supervisor {
 public:
  explicit Supervisor(const Run& run)
      : run_(run),
        limits_(run.command.limits),
        streams_(run.command),
        folder_(run),
        tree_(streams_.input_bytes()) {}
  ~Supervisor() { kill_tree(); }

  Result run() {
    // Hides the supervisor's descriptors in /proc from a program with the same uid.
    check(prctl(PR_SET_DUMPABLE, 0), "hide the supervisor");
    started_ = Clock::now();
    program_ = launch(run_, streams_, folder_.path());
    std::optional<Ending> cause = watch();
    Result result{.wall_time = elapsed()};
    kill_tree();
    streams_.pump();
    if (!run_.cgroup.active()) tree_.sample();
    // A limit may have been passed since the last look.
    if (!cause) cause = exceeded_limit();

    if (WIFSIGNALED(*status_) && WTERMSIG(*status_) == SIGXFSZ && !cause) cause = Ending::file_limit;
    // A program may do without the thread that it was refused. If it fails, that is the first cause.
    if (!cause && *status_ != 0 && run_.cgroup.refused_a_process()) cause = Ending::process_limit;
    result.ending = cause.value_or(WIFEXITED(*status_) ? Ending::exited : Ending::signalled);
    if (!cause) result.code = WIFEXITED(*status_) ? WEXITSTATUS(*status_) : WTERMSIG(*status_);
    result.cpu_time = cpu_time();
    result.memory_bytes =
        run_.cgroup.active() ? run_.cgroup.peak_memory(tree_.largest_process()) : tree_.peak_memory();
    result.errors = streams_.errors();
    if (!cause) folder_.keep();
    return result;
  }

 private:
  /// Returns nothing once the program has ended by itself, or else the reason to end it.
  std::optional<Ending> watch() {
    std::array<pollfd, 4> events{{{kClientSocket, POLLIN, 0},
                                  {children_.get(), POLLIN, 0},
                                  {streams_.output_pipe(), POLLIN, 0},
                                  {streams_.error_pipe(), POLLIN, 0}}};
    microseconds next_look = kTick;
    for (bool pausing = false;;) {
      const microseconds wait = pausing ? kPauseAfterSmallWrite : std::max(next_look - elapsed(), 0us);
      const timespec timeout{0, wait.count() * 1000};
      ppoll(events.data(), pausing ? 2 : events.size(), &timeout, nullptr);
      if (events[0].revents != 0) return Ending::cancelled;
      const std::size_t pumped = streams_.pump();
      pausing = pumped > 0 && pumped < kSmallWrite;
      if (streams_.output_over_limit()) return Ending::output_limit;
      if (events[1].revents != 0) reap(WNOHANG);
      if (status_) return std::nullopt;
      if (elapsed() < next_look) continue;

      if (!run_.cgroup.active()) tree_.sample();
      if (const std::optional<Ending> cause = exceeded_limit()) return cause;
      if (const std::optional<Ending> cause = missed_deadline()) return cause;
      next_look = elapsed() + kTick;
    }
  }

  std::optional<Ending> exceeded_limit() const {
    const bool out_of_memory =
        run_.cgroup.active() ? run_.cgroup.ran_out_of_memory() : tree_.peak_memory() > limits_.memory_bytes;
    if (out_of_memory) return Ending::memory_limit;
    if (cpu_time() > limits_.cpu_time) return Ending::cpu_limit;
    if (streams_.output_over_limit()) return Ending::output_limit;
    if (folder_.over_limit()) return Ending::file_limit;
    if (tree_.threads() > limits_.processes) return Ending::process_limit;
    return std::nullopt;
  }

  std::optional<Ending> missed_deadline() const {
    const microseconds now = elapsed();
    if (now <= limits_.wall_time) return std::nullopt;
    if (now - ProcessTree::time_waiting_for_a_core() > limits_.wall_time) return Ending::wall_limit;
    if (now > kStarvedAfterWallLimits * limits_.wall_time) return Ending::starved;
    return std::nullopt;
  }

  void reap(int options) {
    signalfd_siginfo notice{};
    while (read(children_.get(), &notice, sizeof notice) > 0) continue;
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, options | __WALL)) > 0;) {
      if (pid == program_ && !status_) status_ = status;
    }
  }

  void kill_tree() {
    if (program_ == 0) return;
    kill(run_.has_layers() ? -1 : -program_, SIGKILL);  // on layers, the pid namespace alone holds the tree
    reap(0);
    program_ = 0;
  }

  microseconds cpu_time() const { return run_.cgroup.active() ? run_.cgroup.cpu_time() : tree_.cpu_time(); }
  microseconds elapsed() const { return std::chrono::duration_cast<microseconds>(Clock::now() - started_); }

  const Run& run_;
  const Limits& limits_;
  Streams streams_;  // before folder_, which leaves the host's root
  WorkFolder folder_;
  ProcessTree tree_;
  Fd children_ = watch_children();
  Clock::time_point started_;
  pid_t program_ = 0;
  std::optional<int> status_;
};

}  // namespace

Result supervise(const Run& run) {
  check(setsid(), "start a session");
  check(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  return Supervisor(run).run();
}

}  // namespace sandbox
