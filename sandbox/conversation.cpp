#include <sys/stat.h>
#include <unistd.h>

#include <future>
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
bool relay(const Fd& from, Fd to, std::int64_t limit) {
  std::array<char, 1 << 16> buffer{};
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(from.get(), buffer.data(), buffer.size()))) > 0;) {
    if ((limit -= count) < 0) return false;
    write_all(to.get(), {buffer.data(), static_cast<std::size_t>(count)});
  }
  return true;
}

}  // namespace

Conversation Sandbox::converse(Command program, Command partner, int partner_success, bool alone,
                               const std::stop_token& cancel) {
  const Reservation reservation(*this, alone ? options_.slots : 1);
  Pipe to_program = shared_pipe();
  Pipe to_partner = shared_pipe();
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
