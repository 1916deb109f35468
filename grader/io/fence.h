// A fence keeps the readers of users' files within some folders, whatever paths those files name.
#pragma once

#include <vector>

#include "io/files.h"

namespace grader {

/// It holds for the thread that made it, while it lives. An inner fence replaces an outer one.
class Fence {
 public:
  explicit Fence(const fs::path& folder);
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  /// Throws InputError for a path that leads outside this thread's fence, if it has one.
  static void require_within(const fs::path& path);
  /// Takes in a folder that was made from files within, such as an archive's content.
  static void widen(const fs::path& folder);

 private:
  std::vector<fs::path> folders_;
  Fence* outer_;
};

}  // namespace grader
