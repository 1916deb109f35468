#include "judge/checks/memory_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "core/strings.h"

namespace grader {

namespace {

/// What a report says, and what that means. The first that occurs counts.
constexpr std::pair<std::string_view, std::string_view> kMemoryFaults[]{
    // NOLINT(*-avoid-c-arrays)
    {"AddressSanitizer: heap-buffer-overflow",
     "a heap buffer overflow: this reads or writes outside an allocated block"},
    {"AddressSanitizer: stack-buffer-",
     "a stack buffer overflow: this reads or writes outside a local array"},
    {"AddressSanitizer: dynamic-stack-buffer-",
     "a stack buffer overflow: this reads or writes outside a local array"},
    {"AddressSanitizer: global-buffer-overflow",
     "a global buffer overflow: this reads or writes outside a global array"},
    {"AddressSanitizer: container-overflow",
     "an overrun: this reads or writes past a container's last element"},
    {"AddressSanitizer: heap-use-after-free", "a use after free: this uses memory that was already freed"},
    {"AddressSanitizer: stack-use-after-", "this uses a local variable that no longer exists"},
    {"AddressSanitizer: attempting double-free", "a double free: this frees memory a second time"},
    {"AddressSanitizer: attempting free", "this frees memory that was never allocated"},
    {"AddressSanitizer: alloc-dealloc-mismatch",
     "this frees memory in another way than it was allocated: new, new[] and malloc need delete, delete[] "
     "and free"},
    {"AddressSanitizer: SEGV", "this follows a null or invalid pointer"},
    {"AddressSanitizer: FPE", "undefined behaviour: a division by zero"},
    {"runtime error: signed integer overflow", "undefined behaviour: a signed integer overflow"},
    {"runtime error: index ", "an overrun: an array index is out of bounds"},
    {"runtime error: division by zero", "undefined behaviour: a division by zero"},
    {"runtime error: shift ", "undefined behaviour: a shift by too much"},
    {"runtime error: execution reached the end",
     "undefined behaviour: this function ends without returning its value"},
    {"null pointer", "undefined behaviour: this follows a null pointer"},
    {"runtime error: ", "undefined behaviour"},
    {"ERROR: AddressSanitizer: ", "an invalid use of memory"},
    {"LeakCheck: ", "a memory leak: what is allocated here is never freed"},
};

/// "stack.c:12", for the first place in `report` that is the student's.
std::string own_place_in(std::string_view report, const std::vector<SourceFile>& files) {
  for (const std::string& word : split_words(report)) {
    const Strings parts = split(word, ':');
    if (parts.size() < 2 || !is_digits(parts[1]) || parts[1].size() > 7 || parts[0].starts_with("/usr/") ||
        parts[0].starts_with("../"))
      continue;
    for (const SourceFile& file : files) {
      if (file.owner == SourceFile::Owner::student && ("/" + parts[0]).ends_with("/" + file.name) &&
          std::stoi(parts[1]) <= std::ranges::count(file.text, '\n') + 1)
        return file.name + ":" + parts[1];
    }
  }
  return "";
}

}  // namespace

std::string memory_fault_in(const std::string& errors, const std::vector<SourceFile>& files) {
  for (const auto& [mark, meaning] : kMemoryFaults) {
    const std::size_t at = errors.find(mark);
    if (at == std::string::npos) continue;
    const std::string place =
        own_place_in(std::string_view(errors).substr(errors.rfind('\n', at) + 1), files);
    // What the problem's own code leaks, or does by itself, is not the student's fault.
    if (!place.empty()) return fmt::format("{}: {}", place, meaning);
  }
  return "";
}

}  // namespace grader
