#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "sandbox/sandbox.h"

namespace sandbox {

class Sandbox::RunningService : public Service {
 public:
  RunningService(Sandbox& sandbox, Command command)
      : sandbox_(sandbox), max_bytes_(command.limits.output_bytes) {
    // Not pipes: writing to a socket can be kept from raising SIGPIPE.
    std::array<int, 2> ends{};
    check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
    socket_ = Fd(ends[0]);
    command.pipes = {ends[1], ends[1]};
    thread_ = std::jthread([&sandbox, command = std::move(command)](const std::stop_token& stop) {
      const Fd its_end(command.pipes[0]);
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
