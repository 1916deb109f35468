#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <future>
#include <thread>
#include <tuple>

#include "sandbox/sandbox.h"

namespace sandbox {

class Sandbox::RunningService : public Service {
 public:
  RunningService(Sandbox& sandbox, Command command)
      : sandbox_(sandbox), max_bytes_(command.limits.output_bytes) {
    // Not pipes: writing to a socket can be kept from raising SIGPIPE.
    Fd other_end;
    std::tie(socket_, other_end) = make_socket_pair();
    command.pipes = {other_end.get(), other_end.get()};
    thread_ = std::jthread([&sandbox, command = std::move(command),
                            other_end = std::move(other_end)](const std::stop_token& stop) mutable {
      const Fd closed_on_return = std::move(other_end);
      std::packaged_task<Result()>(
          [&] { return sandbox.run_on_helper(command, stop); })();  // however it ends
    });
  }

  std::optional<std::string> ask(const std::string& line, std::chrono::milliseconds timeout) override {
    const Reservation reservation(sandbox_, 1);
    const Clock::time_point deadline = Clock::now() + timeout;
    const std::string request = line + '\n';
    for (std::string_view rest = request; !rest.empty();) {
      if (!is_ready(POLLOUT, deadline)) return std::nullopt;
      const ssize_t count = send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (count < 0) return std::nullopt;
      rest.remove_prefix(count);
    }
    std::string reply;
    for (std::array<char, 1 << 16> buffer{}; !reply.ends_with('\n');) {
      if (!is_ready(POLLIN, deadline)) return std::nullopt;
      const ssize_t count = read(socket_.get(), buffer.data(), buffer.size());
      if (count <= 0 || std::ssize(reply) + count > max_bytes_) return std::nullopt;
      reply.append(buffer.data(), count);
    }
    reply.pop_back();
    return reply;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool is_ready(short events, Clock::time_point deadline) const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd socket{socket_.get(), events, 0};
    return left > 0 && TEMP_FAILURE_RETRY(poll(&socket, 1, static_cast<int>(left))) > 0;
  }

  Sandbox& sandbox_;
  std::int64_t max_bytes_;
  Fd socket_;
  std::jthread thread_;
};

std::unique_ptr<Service> Sandbox::start_service(Command command) {
  return std::make_unique<RunningService>(*this, std::move(command));
}

}  // namespace sandbox
