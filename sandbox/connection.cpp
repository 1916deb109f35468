#include "sandbox/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <tuple>

namespace sandbox {

Connection::Connection(const fs::path& helper, const Mode& mode, Host host) : host_(std::move(host)) {
  Fd helpers_end;
  std::tie(socket_, helpers_end) = make_socket_pair();
  helper_ =
      std::make_unique<Process>(std::vector{helper.string()}, Process::Options{.input = helpers_end.get()});
  helpers_end = Fd();
  send_frame(socket_.get(), encode(host_));
  send_frame(socket_.get(), encode(mode));
  receive();
}

Connection::~Connection() {
  hang_up();
  helper_->wait(std::chrono::seconds(10));
}

void Connection::hang_up() {
  shutdown(socket_.get(), SHUT_WR);
}

bool Connection::is_gone() const {
  pollfd event{socket_.get(), POLLIN, 0};
  return poll(&event, 1, 0) > 0;
}

Result Connection::run(const Command& command, const std::stop_token& cancel) {
  send_frame(socket_.get(), encode(Setting{command.view, command.limits}));
  send_frame(socket_.get(), encode(command));
  if (command.pipes[0] >= 0) send_pipes(socket_.get(), command.pipes);
  const std::stop_callback on_cancel(cancel, [this] { send_frame(socket_.get(), ""); });
  return receive();
}

Result Connection::receive() {
  const std::optional<std::string> frame = receive_frame(socket_.get());
  if (!frame) throw std::runtime_error("the sandbox helper ended unexpectedly");
  auto reply = decode<Reply>(*frame);
  if (!reply.failure.empty()) throw std::runtime_error(reply.failure);
  return std::move(reply.result);
}

}  // namespace sandbox
