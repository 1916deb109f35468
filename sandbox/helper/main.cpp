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
//
// A helper can also live inside an interpreter, which then need not start anew: see fork_server.cpp.

#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "sandbox/helper/launch.h"
#include "sandbox/helper/serve.h"
#include "sandbox/protocol.h"

namespace sandbox {
namespace {

void reset_inherited_state() {
  setsid();
  umask(022);
  for (int signal_number = 1; signal_number < NSIG; ++signal_number) signal(signal_number, SIG_DFL);
  check(chdir("/"), "enter /");
  check(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  // Huge pages would make a sparse array's resident size depend on the machine's settings.
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  // What a program finds in uninitialised memory, and the order of a set of pointers, must not change from
  // run to run. This applies from the next exec, so the helper's own layout stays random. Some containers
  // refuse it.
  personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
}

void become_fork_server(Host host) {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = host.stack_bytes;
  check(setrlimit(RLIMIT_STACK, &stack), "set the stack's limit");
  host.argv.push_back(fs::read_symlink("/proc/self/exe").replace_filename("grader-fork-server.so"));
  execute(host.argv, host.environment);
  check(-1, "start", host.argv[0]);
}

}  // namespace
}  // namespace sandbox

int main() {
  using namespace sandbox;
  try {
    const auto host = decode<Host>(receive_frame(kClientSocket).value());
    reset_inherited_state();
    if (!host.argv.empty()) become_fork_server(host);
    serve_client(decode<Mode>(receive_frame(kClientSocket).value()), nullptr, host.has_network);
    return 0;
  } catch (const std::exception& error) {
    send_frame(kClientSocket, encode(Reply{.failure = error.what()}));
    return 1;
  }
}
