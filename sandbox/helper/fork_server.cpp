// The helper as a library. An interpreter loads it and calls grader_fork_server, which serves the client as
// any helper does. Only the last step of a run differs: the confined process does not exec, but returns from
// that call, in a copy of the interpreter that is ready to run the program.
//
// The interpreter itself is outside the sandbox. It never reads a program, an input or a command, so a run
// inherits nothing of another.

#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csetjmp>

#include "sandbox/helper/serve.h"
#include "sandbox/protocol.h"

namespace sandbox {
namespace {

std::jmp_buf into_interpreter;
/// Where libc keeps the thread's id, which a bare clone leaves as the parent's.
pid_t* thread_id = nullptr;
std::string arguments;

/// Throws if a fork would get something that exec would have taken away.
void require_safe_to_fork(const Mode& mode) {
  if (number_after(read_setting("/proc/self/status"), "Threads:") != 1)
    throw std::runtime_error("the interpreter has threads");
  const std::string maps = read_setting("/proc/self/maps");
  if (maps.find(" rw-s ") != std::string::npos || maps.find(" rwxs ") != std::string::npos)
    throw std::runtime_error("the interpreter has shared memory, which would be a channel between runs");
  // A run's /proc/self/exe leads to the host's own file, past the read-only mounts.
  struct stat file {};
  check(stat("/proc/self/exe", &file), "inspect the interpreter");
  const bool is_own = mode.identity == Identity::caller && file.st_uid == geteuid();
  if (is_own || (file.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    throw std::runtime_error("a run could change the interpreter");
}

/// Does by hand what exec does besides loading a program.
[[noreturn]] void return_to_interpreter(const Command& command) {
  for (const std::string& word : command.argv) arguments.append(word).push_back('\0');
  *thread_id = static_cast<pid_t>(syscall(SYS_set_tid_address, thread_id));
  check(close_range(STDERR_FILENO + 1, ~0U, 0), "close the supervisor's descriptors");
  // Not an exception: the objects on the way own what belongs to the helper and the supervisor.
  std::longjmp(into_interpreter, 1);
}

}  // namespace
}  // namespace sandbox

/// Returns only in a run, with the number of bytes at `*words`: the run's arguments, each ended by a zero.
/// The standard streams are the run's. Its folder is the current one, and the caller makes HOME and TMPDIR
/// name that.
extern "C" [[gnu::visibility("default")]] int grader_fork_server(const char** words) {
  using namespace sandbox;
  if (setjmp(into_interpreter) != 0) {
    *words = arguments.data();
    return static_cast<int>(arguments.size());
  }
  try {
    const auto mode = decode<Mode>(receive_frame(kClientSocket).value());
    require_safe_to_fork(mode);
    check(prctl(PR_GET_TID_ADDRESS, &thread_id), "find the thread's id");
    serve_client(mode, return_to_interpreter, false);
    _exit(0);
  } catch (const std::exception& error) {
    send_frame(kClientSocket, encode(Reply{.failure = error.what()}));
    _exit(1);
  }
}
