#include "sandbox/protocol.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <stdexcept>
#include <tuple>

namespace sandbox {
namespace {

auto fields(Mode& m) {
  return std::tie(m.isolation, m.accounting, m.identity, m.landlock_abi, m.cgroups, m.temporary);
}
auto fields(View& v) {
  return std::tie(v.visible, v.hidden, v.layers, v.owner);
}
auto fields(Host& h) {
  return std::tie(h.argv, h.environment, h.stack_bytes, h.modified, h.has_network);
}
auto fields(Setting& s) {
  return std::tie(s.view, s.limits);
}
auto fields(InputFile& f) {
  return std::tie(f.name, f.source);
}
auto fields(Command& c) {
  return std::tie(c.argv, c.environment, c.view, c.program, c.files, c.input, c.output, c.keep_in,
                  c.keep_from, c.new_layer, c.pipes, c.limits);
}
auto fields(Reply& r) {
  Result& s = r.result;
  return std::tie(r.failure, s.ending, s.code, s.cpu_time, s.wall_time, s.memory_bytes, s.errors);
}

struct Writer {
  std::string frame;
  void move(void* data, std::size_t size) { frame.append(static_cast<const char*>(data), size); }
};

struct Reader {
  std::string_view frame;
  void move(void* data, std::size_t size) {
    if (size > frame.size()) throw std::runtime_error("the sandbox helper comes from another build");
    std::memcpy(data, frame.data(), size);
    frame.remove_prefix(size);
  }
};

/// Writes or reads `value`, depending on the stream, so that the two cannot drift apart.
template <typename Stream, typename T>
void transfer(Stream& stream, T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    stream.move(&value, sizeof value);
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    std::string text = value;
    transfer(stream, text);
    value = text;
  } else if constexpr (requires { value.resize(0); }) {
    std::size_t size = value.size();
    transfer(stream, size);
    value.resize(size);
    for (auto& item : value) transfer(stream, item);
  } else {
    std::apply([&](auto&... field) { (transfer(stream, field), ...); }, fields(value));
  }
}

/// One byte with room for two descriptors. It points into itself, so it stays where it is made.
struct PipeMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(2 * sizeof(int))> control{};
  msghdr header{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

bool receive_exactly(int socket, char* data, std::size_t size) {
  while (size > 0) {
    const ssize_t count = TEMP_FAILURE_RETRY(recv(socket, data, size, 0));
    if (count <= 0) return false;
    data += count;
    size -= count;
  }
  return true;
}

}  // namespace

bool send_frame(int socket, std::string_view frame) {
  Writer writer;
  std::size_t size = frame.size();
  transfer(writer, size);
  writer.frame += frame;
  for (std::string_view rest = writer.frame; !rest.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count < 0) return false;
    rest.remove_prefix(count);
  }
  return true;
}

std::optional<std::string> receive_frame(int socket) {
  std::size_t size = 0;
  if (!receive_exactly(socket, reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string frame(size, '\0');
  if (!receive_exactly(socket, frame.data(), size)) return std::nullopt;
  return frame;
}

void send_pipes(int socket, const std::array<int, 2>& pipes) {
  PipeMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof pipes);
  std::memcpy(CMSG_DATA(rights), pipes.data(), sizeof pipes);
  TEMP_FAILURE_RETRY(sendmsg(socket, &message.header, MSG_NOSIGNAL));
}

std::array<int, 2> receive_pipes(int socket) {
  PipeMessage message;
  std::array<int, 2> pipes{};
  const ssize_t count = TEMP_FAILURE_RETRY(recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC));
  const cmsghdr* rights = count == 1 ? CMSG_FIRSTHDR(&message.header) : nullptr;
  if (rights == nullptr || rights->cmsg_len != CMSG_LEN(sizeof pipes))
    throw std::runtime_error("the pipes did not arrive");
  std::memcpy(pipes.data(), CMSG_DATA(rights), sizeof pipes);
  return pipes;
}

template <typename Message>
std::string encode(const Message& message) {
  Writer writer;
  Message copy = message;
  transfer(writer, copy);
  return std::move(writer.frame);
}

template <typename Message>
Message decode(std::string_view frame) {
  Reader reader{frame};
  Message message;
  transfer(reader, message);
  return message;
}

template std::string encode(const Host&);
template std::string encode(const Mode&);
template std::string encode(const Setting&);
template std::string encode(const Command&);
template std::string encode(const Reply&);
template Host decode(std::string_view);
template Mode decode(std::string_view);
template Setting decode(std::string_view);
template Command decode(std::string_view);
template Reply decode(std::string_view);

}  // namespace sandbox
