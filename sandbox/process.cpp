#include "sandbox/process.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <boost/version.hpp>
#include <csignal>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

namespace sandbox {
namespace {

/// Runs in the child between fork and exec, so it makes only system calls.
struct CleanStart : bp::extend::handler {
  std::array<int, 3> streams{};

  template <typename Executor>
  void on_exec_setup(Executor& /*executor*/) const {
    for (int target = 0; target < 3; ++target) dup2(streams[target], target);
    // Marked rather than closed: Boost reports a failed exec through one of them.
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
  }
};

}  // namespace

Process::Process(const std::vector<std::string>& argv, const Options& options) {
  const Fd null = open_path("/dev/null", O_RDWR);
  CleanStart start;
  start.streams = {options.input, options.output, options.errors};
  for (int& stream : start.streams) {
    if (stream < 0) stream = null.get();
  }
  bp::environment environment = boost::this_process::environment();
  for (const std::string& entry : options.environment) {
    const std::size_t equals = entry.find('=');
    environment[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  std::error_code error;
  bp::child child(bp::exe = argv.at(0), bp::args = std::vector(argv.begin() + 1, argv.end()), environment,
                  start, error);
  if (error) throw std::system_error(error, "start " + argv[0]);
  pid_ = child.id();
  // Boost's own timed wait is not thread-safe, and its exit code confuses exit(9) with SIGKILL.
  child.detach();
}

Process::~Process() {
  wait(std::chrono::milliseconds(0));
}

int Process::wait(std::chrono::milliseconds timeout) {
  if (status_ >= 0) return status_;
  const Fd handle(syscall(SYS_pidfd_open, pid_, 0));
  pollfd ended{handle.get(), POLLIN, 0};
  if (TEMP_FAILURE_RETRY(poll(&ended, 1, static_cast<int>(timeout.count()))) <= 0) kill(pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, &status_, 0));
  return status_;
}

std::string output_of(const std::vector<std::string>& argv) {
  const Fd output(check(memfd_create("output", MFD_CLOEXEC), "make a buffer"));
  if (Process(argv, {.output = output.get()}).wait(std::chrono::seconds(10)) != 0) {
    throw std::runtime_error(argv[0] + " failed");
  }
  lseek(output.get(), 0, SEEK_SET);
  return read_all(output.get());
}

}  // namespace sandbox
