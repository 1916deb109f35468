#pragma once

#include <sys/types.h>

#include "sandbox/command.h"
#include "sandbox/mode.h"
#include "sandbox/owned_folder.h"

namespace sandbox {

/// The fresh cgroups of one run; none under Accounting::watchdog. They are used through
/// descriptors, which stay valid after the host's root is left.
class RunCgroup {
 public:
  explicit RunCgroup(const Mode& mode);
  void set(const Limits& limits) const;

  bool active() const { return !folders_.empty(); }
  /// Like fork(), with the child inside. If it cannot get in, the child throws.
  pid_t fork_inside() const;

  std::chrono::microseconds cpu_time() const;
  bool ran_out_of_memory() const;
  /// The peak without page cache, given the largest resident size that any one process had.
  std::int64_t peak_memory(std::int64_t largest_process) const;

 private:
  enum Controller { memory, cpu, pids };

  int folder(Controller controller) const { return folders_[v2_ ? 0 : controller].descriptor(); }

  bool v2_;
  std::vector<OwnedFolder> folders_;
};

}  // namespace sandbox
