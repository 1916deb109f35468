#include "language/language.h"

#include <algorithm>
#include <cmath>

#include "io/files.h"

namespace grader {
namespace {

std::int64_t scaled(std::int64_t amount, double factor) {
  return std::llround(static_cast<double>(amount) * factor);
}

}  // namespace

Limits Language::limits_for(const Limits& problem) const {
  Limits limits = problem;
  if (problem.allowances) {
    limits.time = Milliseconds(scaled(problem.time.count(), allowance.time_factor)) + allowance.extra_time;
    limits.memory_bytes = scaled(problem.memory_bytes, allowance.memory_factor) + allowance.extra_memory;
  }
  limits.memory_bytes = std::max(limits.memory_bytes, problem.memory_bytes + allowance.runtime_memory);
  return limits;
}

bool Language::has_file(const std::string& file_name) const {
  const std::string extension = extension_of(file_name);
  return contains(extensions, extension) || contains(headers, extension);
}

}  // namespace grader
