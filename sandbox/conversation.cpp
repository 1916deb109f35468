#include <sys/stat.h>
#include <unistd.h>

#include <future>
#include <mutex>
#include <thread>

#include "sandbox/sandbox.h"

namespace sandbox {
namespace {

/// A partner that says "wrong" and leaves makes many programs crash, sometimes before it has gone
/// itself. So after a crash it gets this long to end of its own accord.
constexpr std::chrono::milliseconds kGrace(250);

Pipe shared_pipe() {
  Pipe pipe = make_pipe();
  fcntl(pipe.read.get(), F_SETPIPE_SZ, 1 << 20);
  fchmod(pipe.read.get(), 0666);  // so that any uid can open /dev/stdin and /dev/stdout
  return pipe;
}

/// Takes the place of a side that has ended: closes its output, and discards its input up to the end.
void close_and_drain(Fd output, const Fd& input) {
  { const Fd closed = std::move(output); }
  std::array<char, 1 << 16> discarded{};
  while (TEMP_FAILURE_RETRY(read(input.get(), discarded.data(), discarded.size())) > 0) continue;
}

/// Passes bytes on until the end of `from`, and then closes `to`. False if it stopped at `limit` instead.
bool relay(const Fd& from, Fd to, std::int64_t limit,
           const std::function<void(std::string_view)>& overhear = {}) {
  std::array<char, 1 << 16> buffer{};
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(from.get(), buffer.data(), buffer.size()))) > 0;) {
    if ((limit -= count) < 0) return false;
    const std::string_view bytes(buffer.data(), static_cast<std::size_t>(count));
    if (overhear) overhear(bytes);
    write_all(to.get(), bytes);
  }
  return true;
}

/// Stands in the middle of pipes, and keeps the start of what passes through them.
class Recorder {
 public:
  explicit Recorder(std::size_t bytes) : room_(bytes) {}

  /// Gives a pipe that works like any other. It must be closed before the recorder goes.
  Pipe pipe(bool is_programs) {
    Pipe first = shared_pipe();
    if (room_ == 0) return first;
    Pipe second = shared_pipe();
    relays_.push_back(std::async(std::launch::async, [this, is_programs, from = std::move(first.read),
                                                      to = std::move(second.write)]() mutable {
      relay(from, std::move(to), std::numeric_limits<std::int64_t>::max(),
            [&](std::string_view bytes) { keep(is_programs, bytes); });
    }));
    return {std::move(second.read), std::move(first.write)};
  }

  std::vector<Conversation::Turn> turns() {
    const std::lock_guard lock(mutex_);
    return turns_;
  }

 private:
  void keep(bool is_programs, std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    bytes = bytes.substr(0, room_ - kept_);
    if (bytes.empty()) return;
    if (turns_.empty() || turns_.back().is_programs != is_programs) turns_.push_back({is_programs, ""});
    turns_.back().text += bytes;
    kept_ += bytes.size();
  }

  const std::size_t room_;
  std::mutex mutex_;
  std::size_t kept_ = 0;
  std::vector<Conversation::Turn> turns_;
  std::vector<std::future<void>> relays_;
};

}  // namespace

Conversation Sandbox::converse(Command program, Command partner, int partner_success, bool alone,
                               const std::stop_token& cancel) {
  const Reservation reservation(*this, alone ? options_.slots : 1);
  Recorder recorder(program.recorded_bytes);
  Pipe to_program = recorder.pipe(false);
  Pipe to_partner = recorder.pipe(true);
  program.pipes = {to_program.read.get(), to_partner.write.get()};
  partner.pipes = {to_partner.read.get(), to_program.write.get()};
  const std::stop_source stop_program;
  const std::stop_callback pass_on(cancel, [&] { stop_program.request_stop(); });

  // The tasks hold any exception until both sides have ended.
  std::packaged_task<Result()> run_program([&] { return run_on_helper(program, stop_program.get_token()); });
  std::packaged_task<Result()> run_partner([&] {
    Result result = run_on_helper(partner, cancel);
    if (result.ending != Ending::exited || result.code != partner_success) stop_program.request_stop();
    return result;
  });
  std::future<Result> program_result = run_program.get_future();
  std::future<Result> partner_result = run_partner.get_future();
  const std::jthread partner_side([&] {
    run_partner();
    close_and_drain(std::move(to_program.write), to_partner.read);
  });
  run_program();

  Conversation conversation;
  std::exception_ptr failure;
  try {
    conversation.program = program_result.get();
  } catch (...) {
    failure = std::current_exception();
  }
  const auto timeout = conversation.program.succeeded() ? std::chrono::milliseconds(0) : kGrace;
  conversation.partner_ended_first = partner_result.wait_for(timeout) == std::future_status::ready ||
                                     conversation.program.ending == Ending::cancelled;
  close_and_drain(std::move(to_partner.write), to_program.read);
  if (failure) std::rethrow_exception(failure);
  conversation.partner = partner_result.get();
  conversation.turns = recorder.turns();
  return conversation;
}

Result Sandbox::converse_metered(Command program, Command partner, const std::stop_token& cancel) {
  const Reservation reservation(*this, 1);
  const Pipe to_program = shared_pipe();
  Pipe from_program = shared_pipe();
  Pipe to_partner = shared_pipe();
  program.pipes = {to_program.read.get(), from_program.write.get()};
  partner.pipes = {to_partner.read.get(), to_program.write.get()};
  const std::stop_source stop_program;
  const std::stop_callback pass_on(cancel, [&] { stop_program.request_stop(); });

  // Declared in this order so that, also after an exception, each is ended before the one that waits for it.
  std::future<bool> within_limit = std::async(std::launch::async, [&] {
    const bool complete = relay(from_program.read, std::move(to_partner.write), program.limits.output_bytes);
    if (!complete) stop_program.request_stop();
    return complete;
  });
  Result result;
  {
    const std::jthread partner_side([&](const std::stop_token& stop) {
      std::packaged_task<Result()>([&] { return run_on_helper(partner, stop); })();  // however it ends
      close_and_drain({}, to_partner.read);
    });
    const Fd program_output = std::move(from_program.write);
    result = run_on_helper(program, stop_program.get_token());
  }
  if (!within_limit.get()) result.ending = Ending::output_limit;
  return result;
}

}  // namespace sandbox
