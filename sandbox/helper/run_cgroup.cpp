#include "sandbox/helper/run_cgroup.h"

#include <linux/sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace sandbox {
namespace {

std::string current_text(const Fd& file) {
  check(lseek(file.get(), 0, SEEK_SET), "read a cgroup's counter");
  return read_all(file.get());
}

}  // namespace

RunCgroup::RunCgroup(const Mode& mode, const Limits& limits) : v2_(mode.accounting == Accounting::cgroup2) {
  for (const fs::path& parent : mode.cgroups) {
    const OwnedFolder& made = folders_.emplace_back(parent, kRunPrefix);
    entrances_.push_back(open_path(v2_ ? "cgroup.procs" : "tasks", O_WRONLY, made.descriptor()));
  }
  if (!active()) return;

  // Swapping would let a program exceed its limit unnoticed. A kernel without swap has no such file.
  const char* swap = v2_ ? "memory.swap.max" : "memory.swappiness";
  if (faccessat(folder(memory), swap, F_OK, 0) == 0) write_setting(swap, "0", folder(memory));
  change_limits(limits);
  cpu_usage_ = open_path(v2_ ? "cpu.stat" : "cpuacct.usage", O_RDONLY, folder(cpu));
  memory_events_ = open_path(v2_ ? "memory.events" : "memory.oom_control", O_RDONLY, folder(memory));
  memory_usage_ = open_path("memory.stat", O_RDONLY, folder(memory));
  const char* peak = v2_ ? "memory.peak" : "memory.max_usage_in_bytes";
  if (faccessat(folder(memory), peak, F_OK, 0) == 0) memory_peak_ = open_path(peak, O_RDONLY, folder(memory));
}

void RunCgroup::change_limits(const Limits& limits) {
  if (!active()) return;
  if (std::exchange(max_memory_, limits.memory_bytes) != limits.memory_bytes)
    write_setting(v2_ ? "memory.max" : "memory.limit_in_bytes", std::to_string(max_memory_), folder(memory));
  if (std::exchange(max_processes_, limits.processes) != limits.processes)
    write_setting("pids.max", std::to_string(max_processes_), folder(pids));
}

pid_t RunCgroup::fork_inside() const {
  // Moving a whole process takes a global lock that costs 10 ms after an idle spell. Being born
  // inside (v2) or moving only the calling thread (v1) avoids it.
  if (v2_) {
    clone_args arguments{};
    arguments.flags = CLONE_INTO_CGROUP;
    arguments.exit_signal = SIGCHLD;
    arguments.cgroup = folder(memory);
    const long pid = syscall(SYS_clone3, &arguments, sizeof arguments);
    if (pid >= 0) return static_cast<pid_t>(pid);
    // Containers often deny clone3.
  }
  const pid_t pid = check(fork(), "start the program");
  if (pid != 0) return pid;
  for (const Fd& entrance : entrances_) check(write(entrance.get(), "0", 1), "enter a cgroup");
  return 0;
}

std::chrono::microseconds RunCgroup::cpu_time() const {
  const std::string usage = current_text(cpu_usage_);
  return std::chrono::microseconds(v2_ ? number_after(usage, "usage_usec ") : number_after(usage, "") / 1000);
}

bool RunCgroup::ran_out_of_memory() const {
  const std::string events = current_text(memory_events_);
  if (number_after(events, "oom_kill ") == 0) return false;
  // A kill also counts when it was the whole machine that ran out.
  const bool at_own_limit = v2_ ? number_after(events, "oom ") > 0
                                : number_after(current_text(memory_peak_), "") >= max_memory_ - (1 << 20);
  if (!at_own_limit) throw std::runtime_error("the machine ran out of memory");
  return true;
}

std::int64_t RunCgroup::peak_memory(std::int64_t largest_process) const {
  const std::int64_t peak = memory_peak_ ? number_after(current_text(memory_peak_), "") : 0;
  if (peak == 0) return largest_process;
  const std::string usage = current_text(memory_usage_);
  const std::int64_t cache = number_after(usage, v2_ ? "file " : "cache ") - number_after(usage, "shmem ");
  return std::max(peak - cache, std::min(peak, largest_process));
}

bool RunCgroup::refused_a_process() const {
  return active() && number_after(read_setting("pids.events", folder(pids)), "max ") > 0;
}

}  // namespace sandbox
