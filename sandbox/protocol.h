#pragma once

// The client and its helper talk over a stream socket in length-prefixed frames. The client sends
// a Host and a Mode once, and then a Setting and a Command for each run, which gets one Reply. An empty
// frame cancels the current run.
// Both ends come from one build, so this is not a stable format.

#include <optional>
#include <string>

#include "sandbox/command.h"
#include "sandbox/mode.h"

namespace sandbox {

/// The program that the helper lives in: its own, or a fork server.
struct Host {
  /// Empty for its own.
  std::vector<std::string> argv;
  std::vector<std::string> environment;
  /// The kernel and libc lay out a process for the limit that it starts with.
  std::int64_t stack_bytes = 0;
  /// Of the interpreter's file. An old one must not go on with an upgraded library.
  std::filesystem::file_time_type modified;
  /// Whether it stays in the host's network, for runs that make a layer. It could not return there later.
  bool has_network = false;

  bool operator==(const Host&) const = default;
};

/// All that the helper itself learns of a run. Later runs may inherit its memory, so only the supervisor
/// reads the Command.
struct Setting {
  View view;
  Limits limits;
};

struct Reply {
  /// Not empty if the sandbox itself failed.
  std::string failure;
  Result result;
};

/// False if the other end is gone.
bool send_frame(int socket, std::string_view frame);
/// Nothing if the other end is gone.
std::optional<std::string> receive_frame(int socket);

/// Follows the frame of a Command that has pipes.
void send_pipes(int socket, const std::array<int, 2>& pipes);
std::array<int, 2> receive_pipes(int socket);

// For the messages above.
template <typename Message>
std::string encode(const Message& message);
template <typename Message>
Message decode(std::string_view frame);

}  // namespace sandbox
