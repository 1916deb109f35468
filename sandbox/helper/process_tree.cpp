#include "sandbox/helper/process_tree.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "sandbox/posix.h"

namespace sandbox {
namespace {

using std::chrono::microseconds;

/// Without its leader.
std::vector<pid_t> members_of(pid_t session) {
  std::vector<pid_t> members;
  for (const std::string& name : list_folder(open_path("/proc", O_PATH).get())) {
    const auto pid = static_cast<pid_t>(number_after(name, ""));
    if (pid > 0 && pid != session && (session == 1 || getsid(pid) == session)) members.push_back(pid);
  }
  return members;
}

Fd proc_folder(pid_t pid, const std::string& below = "") {
  return Fd(open(("/proc/" + std::to_string(pid) + below).c_str(), O_PATH | O_CLOEXEC));
}

/// Empty for a process that has just ended.
std::vector<std::string> threads_in(const Fd& tasks) {
  try {
    return list_folder(tasks.get());
  } catch (const std::system_error&) {
    return {};
  }
}

/// A main thread that has exited reports no memory, though the other threads still hold it.
std::string status_of(pid_t pid) {
  const Fd tasks = proc_folder(pid, "/task");
  for (const std::string& thread : threads_in(tasks)) {
    std::string status = read_setting(thread + "/status", tasks.get());
    if (status.find("\nRssAnon:") != std::string::npos) return status;
  }
  return "";
}

struct CpuTimes {
  microseconds own{};
  microseconds reaped{};
};

CpuTimes cpu_times_of(pid_t pid) {
  const std::string stat = read_setting("stat", proc_folder(pid).get());
  // Field 2, the name, is the program's to choose, and ends at the last parenthesis.
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  std::string skipped;
  for (int field = 3; field < 14; ++field) fields >> skipped;
  std::int64_t user = 0, system = 0, reaped_user = 0, reaped_system = 0;
  fields >> user >> system >> reaped_user >> reaped_system;
  const microseconds tick(1'000'000 / sysconf(_SC_CLK_TCK));
  return {(user + system) * tick, (reaped_user + reaped_system) * tick};
}

rusage reaped_usage() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage;
}

microseconds reaped_cpu_time() {
  const rusage usage = reaped_usage();
  return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

void ProcessTree::sample() {
  std::int64_t memory = 0;
  threads_ = 0;
  cpu_sampled_ = reaped_cpu_time();
  for (const pid_t pid : members_of(getpid())) {
    const CpuTimes cpu = cpu_times_of(pid);
    own_cpu_[pid] = std::max(own_cpu_[pid], cpu.own);
    cpu_sampled_ += cpu.own + cpu.reaped;

    const std::string status = status_of(pid);
    const std::int64_t shared = number_after(status, "RssShmem:") * 1024;
    input_mapped_ = input_mapped_ || shared > 0;
    memory += number_after(status, "RssAnon:") * 1024 + std::max(shared - input_bytes_, 0L);
    threads_ += std::max(number_after(status, "Threads:"), 1L);
  }
  peak_sampled_ = std::max(peak_sampled_, memory);
}

microseconds ProcessTree::cpu_time() const {
  microseconds ever_seen{};
  for (const auto& [pid, time] : own_cpu_) ever_seen += time;
  return std::max({cpu_sampled_, ever_seen, reaped_cpu_time()});
}

std::int64_t ProcessTree::largest_process() const {
  return reaped_usage().ru_maxrss * 1024 - (input_mapped_ ? input_bytes_ : 0);
}

std::int64_t ProcessTree::peak_memory() const {
  return std::max(peak_sampled_, largest_process());
}

microseconds ProcessTree::time_waiting_for_a_core() {
  std::int64_t longest = 0;
  for (const pid_t pid : members_of(getpid())) {
    const Fd tasks = proc_folder(pid, "/task");
    for (const std::string& thread : threads_in(tasks)) {
      std::int64_t running = 0, waiting = 0;
      std::istringstream(read_setting(thread + "/schedstat", tasks.get())) >> running >> waiting;
      longest = std::max(longest, waiting);
    }
  }
  return microseconds(longest / 1000);
}

void kill_and_reap_session(pid_t session) {
  for (const pid_t pid : members_of(session)) {
    const pid_t group = getpgid(pid);
    if (group > 1) kill(-group, SIGKILL);
  }
  while (wait(nullptr) > 0) continue;
}

}  // namespace sandbox
