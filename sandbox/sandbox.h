#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "sandbox/command.h"
#include "sandbox/connection.h"
#include "sandbox/mode.h"

namespace sandbox {

class CgroupHome;

struct Options {
  /// Path of the grader-sandbox program.
  std::filesystem::path helper;
  /// How many commands may run at once.
  int slots = 1;
  /// Unset: the strongest that works. Isolation::none is never chosen unasked.
  std::optional<Isolation> isolation;
  std::optional<Accounting> accounting;
  /// Holds Landlock at an older version, to test what older kernels do.
  int max_landlock_abi = 1000;
};

/// Why a stronger mechanism was passed over.
struct Obstacle {
  std::string mechanism;
  std::string reason;
};

/// No mode works here. The message gives the reason for each.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown by runs after `interrupt`. Not a std::exception, so that nothing retries or reports it.
struct Interrupted {};

struct Conversation {
  Result program;
  Result partner;
  /// Whether the partner ended without having seen the end of the program's output.
  bool partner_ended_first = false;
};

/// Runs commands under limits on a pool of warm helpers. Thread-safe.
/// What a program does is a Result; the sandbox's own failure is an exception.
class Sandbox {
 public:
  /// Tries each mode with a real run and keeps the first that works. Throws Unavailable if none does.
  explicit Sandbox(Options options);
  ~Sandbox();

  Result run(const Command& command, const std::stop_token& cancel = {});
  /// Like `run`, but with no other command of this sandbox running meanwhile.
  Result run_alone(const Command& command, const std::stop_token& cancel = {});
  /// Runs two commands, each reading what the other writes. They take turns, so together they take one
  /// slot, or all with `alone`. Neither ever sees a broken pipe, and neither sees the end of its input
  /// before the other's end is recorded. `program` is cancelled once `partner` has ended by itself with
  /// anything but `partner_success`.
  Conversation converse(Command program, Command partner, int partner_success, bool alone,
                        const std::stop_token& cancel = {});

  /// Ends all runs, now and from now on.
  void interrupt();

  int slots() const { return options_.slots; }
  const Mode& mode() const { return mode_; }
  const std::vector<Obstacle>& obstacles() const { return obstacles_; }

 private:
  using Pool = std::list<Connection>;

  /// Waits for slots, and holds them.
  class Turn {
   public:
    Turn(Sandbox& sandbox, int slots);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    Sandbox& sandbox_;
    int slots_;
  };

  bool find_isolation();
  /// On an idle helper, or a new one. The caller holds a Turn.
  Result run_on_helper(const Command& command, const std::stop_token& cancel);

  Options options_;
  Mode mode_;
  std::vector<Obstacle> obstacles_;
  std::unique_ptr<CgroupHome> cgroups_;

  std::mutex mutex_;
  std::condition_variable changed_;
  Pool idle_;
  Pool busy_;
  int slots_taken_ = 0;
  /// Runs start in order of arrival, so that one that needs every slot gets its turn.
  std::uint64_t tickets_issued_ = 0;
  std::uint64_t now_serving_ = 0;
  bool interrupted_ = false;
};

}  // namespace sandbox
