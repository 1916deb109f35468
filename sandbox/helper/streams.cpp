#include "sandbox/helper/streams.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace sandbox {
namespace {

constexpr std::size_t kPipeBytes = 256 << 10;
constexpr std::size_t kErrorHead = 60 << 10;
constexpr std::size_t kErrorTail = 4 << 10;

/// The supervisor keeps the writing end too, so the pipe never reports a hang-up.
Pipe capture_pipe() {
  Pipe pipe = make_pipe();
  fcntl(pipe.read.get(), F_SETFL, O_NONBLOCK);
  fcntl(pipe.read.get(), F_SETPIPE_SZ, kPipeBytes);
  fchmod(pipe.write.get(), 0222);  // so that any uid can open /dev/stdout, and none can read it back
  return pipe;
}

/// Valid until the next call. One read empties a pipe, since the buffer is as large.
std::string_view take(const Pipe& pipe) {
  static std::array<char, kPipeBytes> buffer;
  const ssize_t count = read(pipe.read.get(), buffer.data(), buffer.size());
  return {buffer.data(), static_cast<std::size_t>(std::max(count, 0L))};
}

}  // namespace

Streams::Streams(const Command& command)
    : pipes_(command.pipes),
      output_left_(command.limits.output_bytes),
      counts_errors_(command.limits.counts_errors),
      output_(capture_pipe()),
      errors_(capture_pipe()) {
  if (pipes_[0] >= 0) return;
  const Fd copy(check(memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make a buffer"));
  if (!command.input.empty()) input_bytes_ = copy_bytes(open_path(command.input, O_RDONLY).get(), copy.get());
  check(fcntl(copy.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
        "seal input");
  // Reopened read-only, because older kernels refuse to map a sealed file through a writable descriptor.
  input_ = open_path("/proc/self/fd/" + std::to_string(copy.get()), O_RDONLY);
  if (!command.output.empty()) output_file_ = open_path(command.output, O_WRONLY | O_CREAT | O_TRUNC);
}

void Streams::adopt() const {
  const std::array<int, 2> own{input_.get(), (output_file_ ? output_ : errors_).write.get()};
  const auto [input, output] = pipes_[0] >= 0 ? pipes_ : own;
  check(dup2(input, STDIN_FILENO), "redirect input");
  check(dup2(output, STDOUT_FILENO), "redirect output");
  check(dup2(errors_.write.get(), STDERR_FILENO), "redirect errors");
}

std::size_t Streams::pump() {
  const std::string_view output = take(output_);
  write_all(output_file_.get(), output.substr(0, std::max(output_left_, 0L)));
  output_left_ -= std::ssize(output);

  const std::string_view errors = take(errors_);
  if (counts_errors_) output_left_ -= std::ssize(errors);
  const std::size_t for_head = std::min(errors.size(), kErrorHead - error_head_.size());
  error_head_ += errors.substr(0, for_head);
  error_tail_ += errors.substr(for_head);
  if (error_tail_.size() > kErrorTail) {
    error_tail_.erase(0, error_tail_.size() - kErrorTail);
    errors_cut_ = true;
  }
  return output.size() + errors.size();
}

std::string Streams::errors() const {
  return error_head_ + (errors_cut_ ? "\n[...]\n" : "") + error_tail_;
}

}  // namespace sandbox
