#include "judge/checks/memory_report.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grade.h"
#include "core/strings.h"
#include "core/submission.h"
#include "language/places.h"

namespace grader {

namespace {

struct MemoryFault {
  /// What a report says.
  Strings marks;
  const char* kind;
  const char* meaning;
};

/// The first that occurs counts.
const std::vector<MemoryFault> kMemoryFaults{
    {{"uninitialised value", "uninitialised byte"},
     "uninitialised",
     "this uses an uninitialised value: a variable or an array element is read before anything is stored in "
     "it"},
    {{"Sanitizer: heap-buffer-overflow"},
     "out_of_bounds",
     "a heap buffer overflow: this reads or writes outside an allocated block"},
    {{"Sanitizer: stack-buffer-", "Sanitizer: dynamic-stack-buffer-"},
     "out_of_bounds",
     "a stack buffer overflow: this reads or writes outside a local array"},
    {{"Sanitizer: global-buffer-overflow"},
     "out_of_bounds",
     "a global buffer overflow: this reads or writes outside a global array"},
    {{"Sanitizer: container-overflow", "Assertion '__n < this->size()' failed",
      "Assertion '__pos <= size()' failed", "Assertion '!this->empty()' failed",
      "Assertion '!empty()' failed", "std::out_of_range"},
     "out_of_bounds",
     "an overrun: this reads or writes past a container's last element"},
    {{"Sanitizer: heap-use-after-free"},
     "use_after_free",
     "a use after free: this uses memory that was already freed"},
    {{"Sanitizer: stack-use-after-"}, "use_after_free", "this uses a local variable that no longer exists"},
    {{"Sanitizer: attempting double-free"}, "bad_free", "a double free: this frees memory a second time"},
    {{"Sanitizer: attempting free"}, "bad_free", "this frees memory that was never allocated"},
    {{"Sanitizer: alloc-dealloc-mismatch"},
     "bad_free",
     "this frees memory in another way than it was allocated: new, new[] and malloc need delete, delete[] "
     "and free"},
    {{"Sanitizer: stack-overflow"},
     "stack_overflow",
     "a stack overflow: a recursion that never ends or goes too deep, or a local array that is too large"},
    {{"Sanitizer: SEGV"}, "bad_pointer", "this follows a null or invalid pointer"},
    {{"Sanitizer: FPE", "runtime error: division by zero"},
     "division_by_zero",
     "undefined behaviour: a division by zero"},
    {{"runtime error: signed integer overflow"},
     "overflow",
     "undefined behaviour: a signed integer overflow, where a result is too large for its type"},
    {{"runtime error: index "}, "out_of_bounds", "an overrun: an array index is out of bounds"},
    {{"runtime error: shift "}, "undefined_behaviour", "undefined behaviour: a shift by too much"},
    {{"runtime error: execution reached the end"},
     "missing_return",
     "undefined behaviour: this function ends without returning its value"},
    {{"null pointer"}, "bad_pointer", "undefined behaviour: this follows a null pointer"},
    {{"runtime error: "}, "undefined_behaviour", "undefined behaviour"},
    {{"terminate called"}, "exception", "an exception is thrown here, and nothing catches it"},
    {{": Assertion `"}, "assertion", "an assertion fails here"},
    {{"Sanitizer: ABRT"}, "abort", "the program aborts here"},
    {{"ERROR: AddressSanitizer: "}, "bad_pointer", "an invalid use of memory"},
    {{"LeakCheck: "}, "leak", "a memory leak: what is allocated here is never freed"},
};

/// What uninitialised variables hold in a build for a diagnosis, as a report would print it.
const Strings kFillPatterns{"-16843010", "-72340172838076674", "0xfefefefe"};

}  // namespace

Diagnosis uninitialised_read_at(const Place& place) {
  return {kMemoryFaults[0].kind, kMemoryFaults[0].meaning, place.file, place.line};
}

std::optional<Diagnosis> memory_fault_in(const std::string& errors, const std::vector<SourceFile>& files) {
  for (const MemoryFault& fault : kMemoryFaults) {
    std::size_t at = std::string::npos;
    for (const std::string& mark : fault.marks) at = std::min(at, errors.find(mark));
    if (at == std::string::npos) continue;
    const std::string_view report = std::string_view(errors).substr(errors.rfind('\n', at) + 1);
    const std::vector<Place> places = own_places_in(report, files);
    // What the problem's own code leaks, or does by itself, is not the student's fault.
    if (places.empty()) continue;
    if (contains_any(report.substr(0, report.find('\n')), kFillPatterns))
      return uninitialised_read_at(places[0]);
    return Diagnosis{fault.kind, fault.meaning, places[0].file, places[0].line};
  }
  return std::nullopt;
}

}  // namespace grader
