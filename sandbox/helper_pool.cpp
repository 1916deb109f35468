#include "sandbox/helper_pool.h"

#include <algorithm>

namespace sandbox {
namespace {

// Starting one costs about what it saves on this many runs.
constexpr std::int64_t kRunsBeforeASpareHelper = 10;
constexpr std::int64_t kRunsBeforeASpareForkServer = 50;
constexpr std::int64_t kRunsAfterAFailedStart = 500;
/// Each memory limit needs fork servers of its own, so a daemon would collect ever more.
constexpr int kIdleHelpersPerSlot = 8;

Host host_for(const Command& command) {
  if (!command.view.layers.empty()) return {.has_network = !command.new_layer.empty()};
  if (command.fork_server.empty() || command.fork_server[0] != command.argv.at(0)) return {};
  std::error_code absent;
  return {command.fork_server, command.environment, command.limits.stack_bytes,
          fs::last_write_time(command.argv[0], absent)};
}

}  // namespace

Result HelperPool::run(const Command& command, const std::stop_token& cancel) {
  const auto connection = take(host_for(command));
  Result result;
  try {
    result = connection->run(command, cancel);
  } catch (const std::exception&) {
    give_back(connection, false);
    throw;
  }
  give_back(connection, true);
  return result;
}

HelperPool::Connections::iterator HelperPool::take(const Host& host) {
  Connections taken;
  std::unique_lock lock(mutex_);
  Usage& usage = usage_of(host);
  const auto count_in = [&](const Connections& all) {
    return std::ranges::count(all, host, &Connection::host);
  };
  // A helper cleans up after it has replied. With one to spare, the next run need not wait for that.
  const bool wants_spare =
      ++usage.runs > (host.argv.empty() ? kRunsBeforeASpareHelper : kRunsBeforeASpareForkServer) &&
      count_in(idle_) + count_in(busy_) <= slots_;
  const auto idle = std::ranges::find(idle_, host, &Connection::host);
  if (idle != idle_.end() && !wants_spare) taken.splice(taken.end(), idle_, idle);
  const bool may_start = usage.runs >= usage.next_start;
  lock.unlock();
  taken.remove_if([](const Connection& each) { return each.is_gone(); });

  try {
    if (taken.empty() && may_start) taken.emplace_back(helper_, mode_, host);
  } catch (const std::exception& error) {
    if (host.argv.empty()) throw;
    if (log_) log_(host.argv[0] + " is no fork server, and starts anew for each run: " + error.what());
    const std::lock_guard relocked(mutex_);
    usage.next_start = usage.runs + kRunsAfterAFailedStart;
  }
  if (taken.empty()) return take({});

  lock.lock();
  if (interrupted_) throw Interrupted();
  busy_.splice(busy_.begin(), taken);
  return busy_.begin();
}

void HelperPool::give_back(Connections::iterator connection, bool is_trusted) {
  Connections retired;  // ends once the lock is released
  const std::lock_guard lock(mutex_);
  Connections& destination = is_trusted ? idle_ : retired;
  destination.splice(destination.end(), busy_, connection);
  if (std::ssize(idle_) > kIdleHelpersPerSlot * slots_) retired.splice(retired.end(), idle_, idle_.begin());
  if (interrupted_) throw Interrupted();
}

HelperPool::Usage& HelperPool::usage_of(const Host& host) {
  const auto known = std::ranges::find(usages_, host, &Usage::host);
  return known != usages_.end() ? *known : usages_.emplace_back(Usage{host});
}

void HelperPool::interrupt() {
  const std::lock_guard lock(mutex_);
  interrupted_ = true;
  for (Connection& connection : busy_) connection.hang_up();
}

}  // namespace sandbox
