#include "io/fence.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace grader {

namespace {

thread_local Fence* current_fence = nullptr;

}  // namespace

Fence::Fence(const fs::path& folder)
    : folders_{fs::weakly_canonical(folder)}, outer_(std::exchange(current_fence, this)) {}

Fence::~Fence() {
  current_fence = outer_;
}

void Fence::require_within(const fs::path& path) {
  if (current_fence == nullptr) return;
  std::error_code unreachable;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), unreachable);
  if (unreachable || std::ranges::none_of(current_fence->folders_, [&](const fs::path& folder) {
        return sandbox::is_within(real, folder);
      }))
    throw InputError(path.string() + ": this path leaves the course's folder; put the file into the course");
}

void Fence::widen(const fs::path& folder) {
  if (current_fence != nullptr) current_fence->folders_.push_back(fs::weakly_canonical(folder));
}

}  // namespace grader
