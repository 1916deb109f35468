#include "sandbox/helper/run_cgroup.h"

#include <linux/sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace sandbox {

RunCgroup::RunCgroup(const Mode& mode) : v2_(mode.accounting == Accounting::cgroup2) {
  for (const fs::path& parent : mode.cgroups) folders_.emplace_back(parent, kRunPrefix);
  if (!active()) return;

  // Swapping would let a program exceed its limit unnoticed. A kernel without swap has no such file.
  const char* swap = v2_ ? "memory.swap.max" : "memory.swappiness";
  if (faccessat(folder(memory), swap, F_OK, 0) == 0) write_setting(swap, "0", folder(memory));
}

void RunCgroup::set(const Limits& limits) const {
  if (!active()) return;
  write_setting(v2_ ? "memory.max" : "memory.limit_in_bytes", std::to_string(limits.memory_bytes),
                folder(memory));
  write_setting("pids.max", std::to_string(limits.processes), folder(pids));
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
  for (const OwnedFolder& each : folders_)
    write_setting(v2_ ? "cgroup.procs" : "tasks", "0", each.descriptor());
  return 0;
}

std::chrono::microseconds RunCgroup::cpu_time() const {
  return std::chrono::microseconds(v2_ ? number_after(read_setting("cpu.stat", folder(cpu)), "usage_usec ")
                                       : number_after(read_setting("cpuacct.usage", folder(cpu)), "") / 1000);
}

bool RunCgroup::ran_out_of_memory() const {
  const std::string events = read_setting(v2_ ? "memory.events" : "memory.oom_control", folder(memory));
  if (number_after(events, "oom_kill ") == 0) return false;
  // A kill also counts when it was the whole machine that ran out.
  const bool at_own_limit =
      v2_ ? number_after(events, "oom ") > 0
          : number_after(read_setting("memory.max_usage_in_bytes", folder(memory)), "") >=
                number_after(read_setting("memory.limit_in_bytes", folder(memory)), "") - (1 << 20);
  if (!at_own_limit) throw std::runtime_error("the machine ran out of memory");
  return true;
}

std::int64_t RunCgroup::peak_memory(std::int64_t largest_process) const {
  const std::int64_t peak =
      number_after(read_setting(v2_ ? "memory.peak" : "memory.max_usage_in_bytes", folder(memory)), "");
  if (peak == 0) return largest_process;  // memory.peak came with Linux 5.19
  const std::string usage = read_setting("memory.stat", folder(memory));
  const std::int64_t cache = number_after(usage, v2_ ? "file " : "cache ") - number_after(usage, "shmem ");
  return std::max(peak - cache, std::min(peak, largest_process));
}

}  // namespace sandbox
