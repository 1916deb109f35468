#include "build/failure.h"

#include <elf.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <optional>

#include "io/text.h"

namespace grader {
namespace {

using sandbox::Ending;

std::string in_words(std::chrono::microseconds time) {
  return format_duration(std::chrono::ceil<Milliseconds>(time));
}

std::string describe_signal(int number) {
  switch (number) {
    case SIGSEGV:
      return "a segmentation fault (SIGSEGV): an index out of range, a bad pointer or a stack overflow";
    case SIGFPE:
      return "an arithmetic error (SIGFPE), such as a division by zero";
    case SIGABRT:
      return "an abort (SIGABRT): a failed assertion, an uncaught exception or a damaged heap";
    case SIGILL:
    case SIGTRAP:
      return fmt::format(
          "an illegal instruction (SIG{}), often from a function that ends without returning its value",
          sigabbrev_np(number));
    case SIGBUS:
      return "a bus error (SIGBUS): an invalid memory access";
    case SIGSYS:
      return "a forbidden system call (SIGSYS)";
    default:
      if (sigabbrev_np(number) == nullptr) return fmt::format("signal {}", number);
      return fmt::format("signal SIG{} ({})", sigabbrev_np(number), lower(sigdescr_np(number)));
  }
}

/// The size of an executable's largest segment, if this machine refuses to map that much. The kernel
/// then ends the program with SIGSEGV before its first instruction.
std::optional<std::int64_t> unloadable_size(const fs::path& executable) {
  const sandbox::Fd file(open(executable.c_str(), O_RDONLY | O_CLOEXEC));
  Elf64_Ehdr header{};
  if (pread(file.get(), &header, sizeof header, 0) != sizeof header ||
      std::memcmp(&header, ELFMAG, SELFMAG) != 0) {
    return std::nullopt;
  }
  std::uint64_t largest = 1;
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    Elf64_Phdr segment{};
    const auto offset = static_cast<off_t>(header.e_phoff + i * sizeof segment);
    if (pread(file.get(), &segment, sizeof segment, offset) != sizeof segment) break;
    if (segment.p_type == PT_LOAD) largest = std::max(largest, segment.p_memsz);
  }
  void* trial = mmap(nullptr, largest, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (trial == MAP_FAILED) return largest;
  munmap(trial, largest);
  return std::nullopt;
}

}  // namespace

std::string describe_ending(const sandbox::Result& result, const sandbox::Limits& limits) {
  switch (result.ending) {
    case Ending::exited:
      return fmt::format("exited with status {}", result.code);
    case Ending::signalled:
      return "was ended by " + describe_signal(result.code);
    case Ending::cpu_limit:
      return fmt::format("was stopped after {} of CPU time; the limit is {}", in_words(result.cpu_time),
                         in_words(limits.cpu_time));
    case Ending::wall_limit:
      return fmt::format(
          "was still waiting after {}, having used {} of CPU time; the limit on the clock is {}",
          in_words(result.wall_time), in_words(result.cpu_time), in_words(limits.wall_time));
    case Ending::starved:
      return "got too little CPU time, because this machine is overloaded";
    case Ending::memory_limit:
      return fmt::format("needed more memory after reaching {}; the limit is {}",
                         format_size(result.memory_bytes), format_size(limits.memory_bytes));
    case Ending::output_limit:
      return fmt::format("printed more than the limit of {}", format_size(limits.output_bytes));
    case Ending::file_limit:
      return fmt::format("wrote more than the limit of {} in {} files", format_size(limits.file_bytes),
                         limits.files);
    case Ending::process_limit:
      return fmt::format("started more than the limit of {} processes and threads", limits.processes);
    case Ending::cancelled:
      break;
  }
  return "was cancelled";
}

std::string describe_with_errors(const sandbox::Result& result, const sandbox::Limits& limits) {
  const std::string errors = last_lines(result.errors);
  return describe_ending(result, limits) + (errors.empty() ? "" : ": " + errors);
}

Failure explain_failure(const sandbox::Result& result, const sandbox::Command& command,
                        const Program& program) {
  const std::string message = describe_ending(result, command.limits);
  const Ending ending = result.ending;
  if (ending == Ending::cpu_limit || ending == Ending::wall_limit) return {Verdict::time_limit, message};
  if (ending == Ending::memory_limit) return {Verdict::memory_limit, message};
  if (ending == Ending::output_limit || ending == Ending::file_limit) return {Verdict::output_limit, message};
  if (ending == Ending::starved || ending == Ending::cancelled) return {Verdict::judge_error, message};

  // A crash is a memory verdict only on evidence, never from the exit status.
  const std::string limit = format_size(command.limits.memory_bytes);
  // Enough for the stack trace that some runtimes print after their complaint.
  const std::string last_errors =
      result.errors.substr(result.errors.size() - std::min<std::size_t>(result.errors.size(), 4 * kKiB));
  for (const std::string& text : program.language->failures.memory_errors) {
    if (!contains(last_errors, text)) continue;
    return {Verdict::memory_limit,
            fmt::format("asked for more memory than it could get ({}); the limit is {}", text, limit)};
  }
  const fs::path started = fs::path(command.argv.at(0)).lexically_relative(sandbox::kProgramFolder);
  if (ending == Ending::signalled && result.code == SIGSEGV && !started.empty()) {
    if (const std::optional<std::int64_t> size = unloadable_size(command.program / started)) {
      return {Verdict::memory_limit,
              fmt::format("has static arrays of {}; the limit is {}", format_size(*size), limit)};
    }
  }
  // Where the kernel does not count refusals, the program's own complaint is the only sign of these limits.
  if (ending != Ending::process_limit &&
      contains_any(last_errors, program.language->failures.thread_errors)) {
    return {Verdict::runtime_error, fmt::format("{}, unable to start a thread or process; the limit is {}",
                                                message, command.limits.processes)};
  }
  if (contains(last_errors, std::strerror(EMFILE)))
    return {Verdict::runtime_error,
            fmt::format("{}; the limit is {} open files", message, command.limits.open_files)};
  if (contains(last_errors, std::strerror(EFBIG))) {
    return {Verdict::output_limit, describe_ending({.ending = Ending::file_limit}, command.limits)};
  }
  return {Verdict::runtime_error, message};
}

}  // namespace grader
