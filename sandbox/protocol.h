#pragma once

// The client and its helper talk over a stream socket in length-prefixed frames. The client sends
// a Mode once, then Commands; each gets one Reply. An empty frame cancels the current run.
// Both ends come from one build, so this is not a stable format.

#include <optional>
#include <string>

#include "sandbox/command.h"
#include "sandbox/mode.h"

namespace sandbox {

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

// For Mode, Command and Reply.
template <typename Message>
std::string encode(const Message& message);
template <typename Message>
Message decode(std::string_view frame);

}  // namespace sandbox
