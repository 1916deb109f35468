#include "sandbox/sandbox.h"

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "sandbox/cgroup_home.h"

namespace sandbox {
namespace {

int kernel_landlock_abi() {
  const long abi = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return static_cast<int>(std::max(abi, 0L));
}

void require_positive(const Limits& limits) {
  if (std::min({limits.cpu_time.count(), limits.wall_time.count(), limits.memory_bytes, limits.stack_bytes,
                limits.output_bytes, limits.file_bytes, limits.files, limits.open_files, limits.processes}) <=
      0) {
    throw std::invalid_argument("every sandbox limit must be positive");
  }
}

Command trial() {
  return {.argv = {"/bin/true"},
          .view = {.visible = system_paths()},
          .limits = {.cpu_time = std::chrono::seconds(10), .wall_time = std::chrono::seconds(30)}};
}

}  // namespace

std::vector<fs::path> system_paths() {
  return {"/bin",       "/lib",         "/lib64",       "/usr/bin",          "/usr/lib",
          "/usr/lib64", "/usr/libexec", "/usr/include", "/etc/alternatives", "/etc/ld.so.cache"};
}

std::pair<unsigned, unsigned> layer_owner() {
  // No account has this id, it lies below those that runs get, and containers map it.
  constexpr unsigned kUnusedId = 61'183;
  return geteuid() == 0 ? std::pair(kUnusedId, kUnusedId) : std::pair(geteuid(), getegid());
}

Sandbox::Sandbox(Options options) : options_(std::move(options)) {
  mode_.landlock_abi = std::min(kernel_landlock_abi(), options_.max_landlock_abi);
  mode_.temporary = fs::canonical(fs::temp_directory_path());
  OwnedFolder::sweep(mode_.temporary, kRunPrefix);

  for (const Accounting accounting : {Accounting::cgroup2, Accounting::cgroup1, Accounting::watchdog}) {
    if (options_.accounting.value_or(accounting) != accounting) continue;
    cgroups_.reset();
    try {
      if (accounting != Accounting::watchdog) cgroups_ = std::make_unique<CgroupHome>(accounting);
    } catch (const std::exception& error) {
      obstacles_.push_back({std::string(name_of(accounting)), error.what()});
      continue;
    }
    mode_.accounting = accounting;
    mode_.cgroups = cgroups_ ? cgroups_->parents() : std::vector<fs::path>();
    if (find_isolation()) return;
  }
  std::string message = "no sandbox works on this machine";
  for (const Obstacle& obstacle : obstacles_) message += "; " + obstacle.mechanism + ": " + obstacle.reason;
  throw Unavailable(message);
}

bool Sandbox::find_isolation() {
  for (const Isolation isolation : {Isolation::namespaces, Isolation::landlock, Isolation::none}) {
    if (options_.isolation ? isolation != *options_.isolation : isolation == Isolation::none) continue;
    for (const Identity identity : {Identity::own_uid, Identity::caller}) {
      if (identity == Identity::own_uid && geteuid() != 0) continue;
      mode_.isolation = isolation;
      mode_.identity = identity;
      try {
        helpers_ = std::make_unique<HelperPool>(options_.helper, mode_, options_.slots, options_.log);
        if (helpers_->run(trial()).succeeded()) return true;
        throw std::runtime_error("a trial run failed");
      } catch (const std::exception& error) {
        helpers_.reset();
        obstacles_.push_back({std::string(name_of(isolation)), error.what()});
      }
    }
  }
  return false;
}

Sandbox::~Sandbox() = default;

Result Sandbox::run(const Command& command, const std::stop_token& cancel) {
  const Reservation reservation(*this, 1);
  return run_on_helper(command, cancel);
}

Result Sandbox::run_alone(const Command& command, const std::stop_token& cancel) {
  const Reservation reservation(*this, options_.slots);
  return run_on_helper(command, cancel);
}

Sandbox::Reservation::Reservation(Sandbox& sandbox, int slots) : sandbox_(sandbox), slots_(slots) {
  std::unique_lock lock(sandbox.mutex_);
  const std::uint64_t ticket = sandbox.tickets_issued_++;
  sandbox.changed_.wait(lock, [&] {
    return sandbox.interrupted_ ||
           (sandbox.now_serving_ == ticket && sandbox.slots_taken_ + slots <= sandbox.slots());
  });
  if (sandbox.interrupted_) throw Interrupted();
  ++sandbox.now_serving_;
  sandbox.slots_taken_ += slots;
  sandbox.changed_.notify_all();
}

Sandbox::Reservation::~Reservation() {
  const std::lock_guard lock(sandbox_.mutex_);
  sandbox_.slots_taken_ -= slots_;
  sandbox_.changed_.notify_all();
}

void Sandbox::hide(const fs::path& folder) {
  const fs::path real = fs::weakly_canonical(folder);
  const std::lock_guard lock(mutex_);
  hidden_.insert(real);
}

std::string Sandbox::mode_name() const {
  return std::string(name_of(mode_.isolation)).append(" ").append(name_of(mode_.accounting));
}

Result Sandbox::run_on_helper(Command command, const std::stop_token& cancel) {
  require_positive(command.limits);
  if (!command.view.layers.empty()) {
    if (mode_.isolation != Isolation::namespaces) throw Unavailable("the sandbox has no namespaces here");
    command.view.owner = layer_owner().first;
  }
  std::unique_lock lock(mutex_);
  for (const fs::path& visible : command.view.visible) {
    for (auto folder = hidden_.lower_bound(visible); folder != hidden_.end() && is_within(*folder, visible);
         ++folder)
      command.view.hidden.push_back(*folder);
  }
  lock.unlock();
  return helpers_->run(command, cancel);
}

void Sandbox::interrupt() {
  const std::lock_guard lock(mutex_);
  interrupted_ = true;
  helpers_->interrupt();
  changed_.notify_all();
}

}  // namespace sandbox
